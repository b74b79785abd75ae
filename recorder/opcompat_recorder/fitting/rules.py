"""Finds the cheapest conditions that hold for some calls and for none of the others."""

import functools
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from opcompat_recorder.conditions import literal
from opcompat_recorder.fitting.atoms import Atom, Atoms, Choice

_MOST_ATOMS = 3
_BEAM = 12


@dataclass(frozen=True)
class Rule:
    atoms: tuple[Atom, ...]
    matches: int

    @property
    def cost(self) -> float:
        return sum(atom.cost for atom in self.atoms)

    @property
    def text(self) -> str:
        return " and ".join(atom.text for atom in self.atoms)

    def with_atom(self, atom: Atom) -> "Rule":
        return Rule((*self.atoms, atom), self.matches & atom.matches)


def either(rules: Sequence[Rule]) -> str:
    """Empty if one of the rules always holds."""
    return " or ".join(rule.text for rule in rules) if all(rule.atoms for rule in rules) else ""


def cover(atoms: Atoms, wanted: int, unwanted: int) -> tuple[list[Rule], int]:
    """Rules that together match the wanted calls and no unwanted one, and the wanted calls that are left."""
    rules, left = [], wanted
    while left and (rule := _best(atoms, wanted, left, unwanted)):
        rules.append(rule)
        left &= ~rule.matches
    # Variants of one failing call all fail, and so suggest a cheap rule that the true one makes needless.
    for rule in sorted(rules, key=lambda each: (each.matches & wanted).bit_count()):
        if not rule.matches & wanted & ~matched_by([other for other in rules if other is not rule]):
            rules.remove(rule)
    return rules, left


def bits(flags: Iterable[object]) -> int:
    """A bit for each call whose flag is true."""
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def matched_by(rules: Sequence[Rule]) -> int:
    return functools.reduce(operator.or_, (rule.matches for rule in rules), 0)


def enclose(atoms: Atoms, wanted: int, unwanted: int) -> Rule:
    """A plain rule that matches all the wanted calls and few others, for when no rule tells them apart."""
    rule = Rule((), atoms.everything)
    usable = [atom for atom in atoms.simple if atom.matches & wanted == wanted and atom.cost < 2.4]
    while usable and len(rule.atoms) < _MOST_ATOMS:
        best = max(usable, key=lambda atom: (rule.matches & unwanted & ~atom.matches).bit_count() / atom.cost)
        if not rule.matches & unwanted & ~best.matches:
            break
        rule = rule.with_atom(best)
    return rule


def _is_believable(rule: Rule, wanted: int) -> bool:
    """With hundreds of atoms, some costly rule fits any few calls by chance; the more calls, the less so."""
    return rule.cost <= 2.1 + 0.65 * (rule.matches & wanted).bit_count()


def _best(atoms: Atoms, evidence: int, wanted: int, unwanted: int) -> Rule | None:
    start = Rule((), atoms.everything)
    if not unwanted:
        return start
    exact: list[Rule] = []
    beam = [start]
    for _ in range(_MOST_ATOMS):
        grown: dict[int, Rule] = {}
        for rule in beam:
            for atom in (*atoms.simple, *_lists(atoms.choices, rule.matches & wanted, rule.matches & unwanted)):
                longer = rule.with_atom(atom)
                if not longer.matches & wanted or longer.matches & unwanted == rule.matches & unwanted:
                    continue
                if longer.matches & unwanted:
                    grown.setdefault(longer.matches, longer)
                elif _is_believable(longer, evidence):
                    exact.append(longer)
        beam = sorted(grown.values(), key=lambda rule: -_promise(rule, wanted, unwanted))[:_BEAM]

    def merit(rule: Rule) -> float:
        new, known = (rule.matches & wanted).bit_count(), (rule.matches & evidence & ~wanted).bit_count()
        return (new + known / 2) / rule.cost**1.2

    return max(exact, key=merit, default=None)


def _promise(rule: Rule, wanted: int, unwanted: int) -> float:
    hits, misses = (rule.matches & wanted).bit_count(), (rule.matches & unwanted).bit_count()
    return hits * hits / (hits + misses) / rule.cost


def _lists(choices: Sequence[Choice], wanted: int, unwanted: int) -> Iterator[Atom]:
    for choice in choices:
        only_wanted = [name for name, bits in choice.matches.items() if bits & wanted and not bits & unwanted]
        others = [name for name, bits in choice.matches.items() if bits & unwanted]
        if len(only_wanted) < 2:
            continue
        # Where several values fail, one that no sample had is more likely to fail too.
        if len(only_wanted) >= min(3, len(others)):
            rest = sum(bits for name, bits in choice.matches.items() if name not in others)
            yield Atom(f"{choice.term} not in {literal(tuple(others))}", choice.cost + 0.3, rest)
        else:
            listed = sum(choice.matches[name] for name in only_wanted)
            yield Atom(f"{choice.term} in {literal(tuple(only_wanted))}", choice.cost + 0.3, listed)
