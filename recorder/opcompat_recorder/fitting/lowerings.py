"""Which call of an operator gets which of its forms."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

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


def fit(
    seen: Sequence[Observation], atoms: Callable[[], Atoms], schemas: Schemas, lacks: Callable[[Observation], bool]
) -> list[Lowering]:
    """Tried in order; the last has no condition. `lacks` says whether a step is one that the backend never takes."""
    groups = forms.groups_of(seen, schemas.returns_list(seen[0].call.operator))
    if len(groups) < 2:
        return [Lowering(group.form(schemas)) for group in groups] or [KEPT]
    real = rules.bits(not each.call.is_complex for each in seen)
    # The difference that counts most is decided first, on all the evidence. Forms that differ in less have few samples
    # each, and a condition for one of them alone would also catch calls that fare otherwise.
    levels: list[tuple[Callable[[Group], Hashable], int]] = [
        (lambda group: None if group.is_kept else lacks(group.seen[0]), _MOST_FORMS),
        (lambda group: None if group.is_kept else group.seen[0].operators, _MOST_FORMS),
        (id, _MOST_VARIANTS),
    ]

    def split(among: Sequence[Group], samples: int, conditions: Sequence[str], level: int) -> Iterator[Lowering]:
        if level == len(levels):
            when = " and ".join(f"({each})" if len(conditions) > 1 else each for each in conditions)
            yield Lowering(among[0].form(schemas), when)
            return
        key, most = levels[level]
        kinds: dict[Hashable, list[Group]] = defaultdict(list)
        for group in among:
            kinds[key(group)].append(group)
        members = [sum(each.members for each in kind) & samples for kind in kinds.values()]
        for index, when, matches in _told_apart(members, real, atoms(), most):
            # A sample that no condition tells from these gets another chance among the finer kinds.
            further = [each for each in among if each.members & matches] if level == 0 else [*kinds.values()][index]
            for each in split(
                further or [*kinds.values()][index], matches, [*conditions, *filter(None, [when])], level + 1
            ):
                yield replace(each, also=_also(each.form, seen, matches & real)) if level == 1 else each

    return list(split(groups, atoms().everything, [], 0))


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


def _also(form: Form, seen: Sequence[Observation], matches: int) -> tuple[str, ...]:
    met = {operator for index, each in enumerate(seen) if matches >> index & 1 for operator in each.operators}
    own = {seen[0].call.operator} if form.steps is None else {step.operator for step in form.steps}
    return tuple(sorted(met - own))
