"""The forms that an operator is lowered to, and which call gets which."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from opcompat_recorder.backends.backend import Converter
from opcompat_recorder.calls import tensors
from opcompat_recorder.fitting import rules
from opcompat_recorder.fitting.atoms import Atoms
from opcompat_recorder.observing.observation import Observation, Source, Step

_MOST_FORMS = 7
_MOST_STEPS = 120


@dataclass(frozen=True)
class Form:
    steps: tuple[Step, ...] = ()
    results: tuple[Source | None, ...] = ()
    each: int | None = None
    """For a call with a list of results: the steps from this index on are repeated for each."""
    kept: bool = False
    """The call reaches the backend as it is."""


@dataclass(frozen=True)
class Lowering:
    form: Form
    when: str = ""
    also: tuple[str, ...] = ()
    """Further operators that some of the matching calls were lowered to."""

    def as_json(self) -> dict[str, Any]:
        form = self.form
        body: dict[str, Any] = {"kept": True}
        if not form.kept:
            body = {"steps": [[step.operator, *step.inputs] for step in form.steps], "results": list(form.results)}
        optional = {"each": form.each, "also": list(self.also) or None}
        return ({"when": self.when} if self.when else {}) | body | {k: v for k, v in optional.items() if v is not None}


KEPT = Lowering(Form(kept=True))


def is_kept(seen: Observation, converter: Converter | None) -> bool:
    """Whether nothing happened to the call that the converter's own conditions would not foresee."""
    steps = [step for step in seen.steps or () if step.operator != "operator.getitem"]
    if [step.operator for step in steps] != [seen.call.operator]:
        return False
    return bool(seen.failures) or (converter is not None and converter.refusal_of(seen.call) is None)


def fit(seen: Sequence[Observation], atoms: Atoms, converter: Converter | None, listed: bool) -> list[Lowering]:
    """Tried in order; the last has no condition. `listed` says that the operator returns a list."""
    groups: dict[Form, int] = defaultdict(int)
    for index, each in enumerate(seen):
        if each.steps is not None and not each.call.written:
            groups[KEPT.form if is_kept(each, converter) else _form(each, listed)] |= 1 << index
    if not groups:
        return [KEPT]
    # The commonest form is the default. Whether a call is kept decides verdicts, so that is settled first.
    common = sorted(groups, key=lambda form: -groups[form].bit_count())
    default = next((form for form in common if not form.kept), KEPT.form)
    if KEPT.form in groups and (len(groups) == 1 or common[0].kept):
        default = KEPT.form
    order = sorted((form for form in common if form != default), key=lambda form: not form.kept)[: _MOST_FORMS - 1]
    left = sum(groups.values())
    chosen: list[tuple[Form, str, int]] = []
    for form in order:
        found, _ = rules.cover(atoms, groups[form] & left, left & ~groups[form])
        if found := found[: None if form.kept else 3]:
            matches = left & rules.matched_by(found)
            chosen.append((form, rules.either(found), matches))
            left &= ~matches
    # A call that was lowered must not be taken for kept, as the converter might refuse it.
    if default.kept and (lowered := left & ~groups[default]):
        found, _ = rules.cover(atoms, sum(groups.values()) & ~groups[default], groups[default])
        if found:
            matches = left & rules.matched_by(found)
            chosen.append((next(form for form in common if groups[form] & lowered), rules.either(found), matches))
            left &= ~matches
    chosen.append((default, "", left))
    return [Lowering(form, when, _also(form, seen, matches)) for form, when, matches in chosen]


def _also(form: Form, seen: Sequence[Observation], matches: int) -> tuple[str, ...]:
    met = {step.operator for index, each in enumerate(seen) if matches >> index & 1 for step in each.steps or ()}
    own = {seen[0].call.operator} if form.kept else {step.operator for step in form.steps}
    return tuple(sorted(met - own - {"operator.getitem"}))


def _form(seen: Observation, listed: bool) -> Form:
    steps = seen.steps or ()
    if listed and len(seen.results) > 1 and all(isinstance(result, int) for result in seen.results):
        needs = [_needed(steps, [result]) for result in seen.results]
        shared = sorted(set.intersection(*needs))
        return replace(_only(steps, [*shared, *sorted(needs[0] - set(shared))], seen.results[:1]), each=len(shared))
    if len(steps) > _MOST_STEPS:
        return _outline(seen)
    return Form(steps, seen.results)


def _needed(steps: Sequence[Step], sources: Sequence[Source | None]) -> set[int]:
    needed = {source for source in sources if isinstance(source, int)}
    for index in reversed(range(len(steps))):
        if index in needed:
            needed |= {source for source in steps[index].inputs if isinstance(source, int)}
    return needed


def _only(steps: Sequence[Step], order: Sequence[int], results: Sequence[Source | None]) -> Form:
    def moved(source: Any) -> Any:
        return order.index(source) if isinstance(source, int) else source

    kept = tuple(Step(steps[index].operator, tuple(map(moved, steps[index].inputs))) for index in order)
    return Form(kept, tuple(map(moved, results)))


def _outline(seen: Observation) -> Form:
    """A loop unrolled over the sample's sizes: its length says nothing, so each operator stands once, in a row."""
    names = dict.fromkeys(step.operator for step in seen.steps or () if step.operator != "operator.getitem")
    inputs: tuple[Source, ...] = tuple(name for name, value in seen.call.arguments.items() if tensors(value))
    steps = tuple(Step(name, (index - 1,) if index else inputs) for index, name in enumerate(names))
    return Form(steps, (len(steps) - 1,) * len(seen.results))
