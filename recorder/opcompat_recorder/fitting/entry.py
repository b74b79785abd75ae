"""One operator's lowerings and failures, as conditions that reproduce its observations."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from opcompat_recorder.backends.backend import NO_CONVERTER, Converter
from opcompat_recorder.calls import Call
from opcompat_recorder.conditions import holds
from opcompat_recorder.fitting import lowerings, rules
from opcompat_recorder.fitting.atoms import Atoms
from opcompat_recorder.fitting.lowerings import KEPT, Lowering
from opcompat_recorder.observing.observation import Failure, Observation

Cause = tuple[str, str]
"""A failing operator and the kind of failure. Error texts vary with the arguments, so they are no part of it."""


@dataclass(frozen=True)
class FailureRule:
    failure: Failure
    when: str = ""
    sure: bool = True
    """False if calls that match went both ways."""

    def as_json(self) -> dict[str, Any]:
        failure = self.failure
        fields = {"when": self.when, "operator": failure.operator, "via": list(failure.via), "kind": failure.kind}
        return {k: v for k, v in (fields | {"reason": failure.reason, "uncertain": not self.sure}).items() if v}


@dataclass(frozen=True)
class Entry:
    operator: str
    converter: Converter | None
    lowerings: Sequence[Lowering] = (KEPT,)
    failures: Sequence[FailureRule] = ()

    def causes(self, call: Call) -> set[Cause]:
        """What the analyzer will report as sure."""
        matching = (rule.failure for rule in self.failures if rule.sure and (not rule.when or holds(rule.when, call)))
        return {cause_of(failure) for failure in matching} | self.refused_as_saved(call)

    def refused_as_saved(self, call: Call) -> set[Cause]:
        if not next(each for each in self.lowerings if not each.when or holds(each.when, call)).form.kept:
            return set()
        refusal = self.converter.refusal_of(call) if self.converter else NO_CONVERTER
        return {(self.operator, refusal.kind)} if refusal else set()


def cause_of(failure: Failure) -> Cause:
    return failure.operator, failure.kind


def fit(
    operator: str,
    seen: Sequence[Observation],
    converters: Mapping[str, Converter],
    listed: bool,
    mild: Collection[str] = (),
) -> Entry:
    """`mild` are the kinds of failure that the backend survives by falling back."""
    # A lowering often hands its arguments on under the same names, and then a converter's conditions carry over.
    # The operator's own count too, as a backend may lower just the calls that its converter refuses.
    failing = sorted({operator, *(failure.operator for each in seen for failure in each.failures)} & converters.keys())
    atoms = Atoms([each.call for each in seen], [when for name in failing for when, _ in converters[name].refusals])
    converter = converters.get(operator)
    entry = Entry(operator, converter, lowerings.fit(seen, atoms, converter, listed))
    foreseen = [entry.refused_as_saved(each.call) for each in seen]
    occurs: dict[Cause, int] = defaultdict(int)
    for index, each in enumerate(seen):
        for failure in each.failures:
            occurs[cause_of(failure)] |= 1 << index
    # A lowering that raised hides whatever else would have failed.
    raised = _bits([each.steps is None for each in seen])
    explained = _bits([bool(causes) for causes in foreseen])
    blocked = _bits([any(kind not in mild for _, kind in causes) for causes in foreseen])
    found: list[FailureRule] = []
    unexplained: dict[Cause, int] = {}
    for cause, matches in sorted(occurs.items()):
        wanted = matches & ~_bits([cause in causes for causes in foreseen])
        exact, unexplained[cause] = rules.cover(atoms, wanted, atoms.everything & ~matches & ~raised)
        by_example: dict[Failure, list[rules.Rule]] = defaultdict(list)
        for rule in exact:
            by_example[_example(seen, cause, rule.matches & wanted)].append(rule)
            explained |= rule.matches & matches
            blocked |= rule.matches & matches if cause[1] not in mild else 0
        found += [FailureRule(failure, rules.either(alike)) for failure, alike in by_example.items()]
    for cause, matches in unexplained.items():
        # To a cause that blocks, a call that merely falls back is one that passes.
        is_mild = cause[1] in mild
        passing = _bits([not any(is_mild or f.kind not in mild for f in each.failures) for each in seen])
        # The verdict is what counts: a rule may blur two causes, as long as it spares every call that passes.
        exact, left = rules.cover(atoms, matches & ~(explained if is_mild else blocked), passing)
        if exact:
            found.append(FailureRule(_example(seen, cause, matches & ~left), rules.either(exact)))
        while left:
            rule = rules.enclose(atoms, left & -left, passing)
            found.append(FailureRule(_example(seen, cause, left), rule.text, sure=False))
            left &= ~rule.matches
        explained |= matches
        blocked |= 0 if is_mild else matches
    return replace(entry, failures=found)


def _bits(flags: Sequence[bool]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def _example(seen: Sequence[Observation], cause: Cause, among: int) -> Failure:
    failures = (failure for index, each in enumerate(seen) if among >> index & 1 for failure in each.failures)
    return next(failure for failure in failures if cause_of(failure) == cause)
