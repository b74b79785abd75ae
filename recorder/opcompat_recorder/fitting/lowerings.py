"""Which call of an operator gets which of its forms."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from opcompat_recorder.fitting import forms, rules
from opcompat_recorder.fitting.atoms import Atoms
from opcompat_recorder.fitting.forms import Form, Group, Schemas
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.stages import Json, present

_MOST_FORMS = 30
_MOST_VARIANTS = 2
_MOST_COMPLEX_FORMS = 2
_MOST_RULES = 4


@dataclass(frozen=True)
class Lowering:
    form: Form
    when: str = ""
    also: tuple[str, ...] = ()
    """Further operators that some of the matching calls were lowered to."""

    def as_json(self) -> Json:
        form = self.form
        steps = [step.as_json() for step in form.steps or ()]
        fields = {"when": self.when, "kept": form.steps is None, "steps": steps, "returns": form.returns}
        return present(fields | {"also": list(self.also)}) | ({} if form.each is None else {"each": form.each})


KEPT = Lowering(Form())


def fit(seen: Sequence[Observation], atoms: Callable[[], Atoms], schemas: Schemas) -> list[Lowering]:
    """Tried in order; the last has no condition."""
    groups = forms.groups_of(seen, schemas.returns_list(seen[0].call.operator))
    if len(groups) < 2:
        return [Lowering(group.form(schemas)) for group in groups] or [KEPT]
    real = rules.bits(not each.call.is_complex for each in seen)
    # Which operators a call becomes is decided first, on all the evidence. Forms that differ only in their terms have
    # few samples each, and a condition for one of them alone would also catch calls that become other operators.
    families: dict[tuple[str, ...] | None, list[Group]] = defaultdict(list)
    for group in groups:
        families[None if group.is_kept else group.seen[0].operators].append(group)
    kinds = list(families.values())
    found = []
    for index, outer, matches in _told_apart(
        [sum(each.members for each in kind) for kind in kinds], real, atoms(), _MOST_FORMS
    ):
        kind = kinds[index]
        for position, inner, _ in _told_apart([each.members for each in kind], real, atoms(), _MOST_VARIANTS):
            when = f"({outer}) and ({inner})" if outer and inner else outer or inner
            found.append(Lowering(kind[position].form(schemas), when, _also(kind[position], seen, matches & real)))
    return found


def _told_apart(members: Sequence[int], real: int, atoms: Atoms, most: int) -> list[tuple[int, str, int]]:
    """For sets of samples, in the order to try them: the set's position, its condition, and the samples that get it."""
    # The commonest is the default. The others come with the commonest first, each told from all that are left.
    default, *others = sorted(range(len(members)), key=lambda index: -(members[index] & real).bit_count())
    complex_only = [index for index in others if not members[index] & real]
    order = [*complex_only[:_MOST_COMPLEX_FORMS], *(index for index in others if members[index] & real)][:most]
    left = sum(members)
    chosen = []
    # One that no condition tells from all the rest may be told from those that remain after a first pass.
    for index in [*order, *order]:
        # Complex calls have forms of their own, of which the last stands for all.
        is_last_complex = index in complex_only[:_MOST_COMPLEX_FORMS][-1:]
        wanted = left & (sum(members[each] for each in complex_only) if is_last_complex else members[index])
        found = rules.cover(atoms, wanted, left & ~wanted)[0][:_MOST_RULES] if wanted else []
        if found and rules.either(found):
            matches = left & rules.matched_by(found)
            chosen.append((index, rules.either(found), matches))
            left &= ~matches
    return [*chosen, (default, "", left)]


def _also(group: Group, seen: Sequence[Observation], matches: int) -> tuple[str, ...]:
    met = {operator for index, each in enumerate(seen) if matches >> index & 1 for operator in each.operators}
    own = {seen[0].call.operator} if group.is_kept else set(group.seen[0].operators)
    return tuple(sorted(met - own))
