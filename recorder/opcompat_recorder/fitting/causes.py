"""Finds conditions for the refusals that nothing known so far foretells."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from opcompat_recorder.fitting import rules
from opcompat_recorder.fitting.atoms import Atoms


@dataclass(frozen=True, order=True)
class Cause:
    """Error texts vary with the arguments, so they are no part of it."""

    stage: str
    operator: str
    kind: str


@dataclass(frozen=True)
class Explanation:
    cause: Cause
    example: int
    """The position of a call that it explains."""
    when: str
    sure: bool = True


def explain(
    real: Sequence[Collection[Cause]],
    foreseen: Sequence[Collection[Cause]],
    hidden: int,
    atoms: Callable[[], Atoms],
    is_mild: Callable[[Cause], bool],
) -> list[Explanation]:
    """`hidden` are the calls that might have had any cause. A mild cause makes the backend fall back."""
    explained = rules.bits(foreseen)
    blocked = rules.bits(not all(map(is_mild, causes)) for causes in foreseen)
    found: list[Explanation] = []
    unexplained: dict[Cause, int] = {}
    for cause in sorted({cause for causes in real for cause in causes}):
        matches = rules.bits(cause in causes for causes in real)
        if wanted := matches & ~rules.bits(cause in causes for causes in foreseen):
            exact, unexplained[cause] = rules.cover(atoms(), wanted, atoms().everything & ~matches & ~hidden)
            found += [Explanation(cause, _first(rule.matches & wanted), rules.either([rule])) for rule in exact]
            explained |= rules.matched_by(exact) & matches
            blocked |= 0 if is_mild(cause) else rules.matched_by(exact) & matches
    for cause, matches in unexplained.items():
        # To a cause that blocks, a call that merely falls back is one that passes.
        mild = is_mild(cause)
        passing = rules.bits(not causes if mild else all(map(is_mild, causes)) for causes in real) & ~hidden
        # The verdict is what counts: a rule may blur two causes, as long as it spares every call that passes.
        wanted = matches & ~(explained if mild else blocked)
        exact, left = rules.cover(atoms(), wanted, passing)
        if exact:
            found.append(Explanation(cause, _first(wanted & ~left), rules.either(exact)))
        while left:
            rule = rules.enclose(atoms(), left & -left, passing)
            found.append(Explanation(cause, _first(left), rule.text, sure=False))
            left &= ~rule.matches
        explained |= matches
        blocked |= 0 if mild else matches
    return found


def _first(calls: int) -> int:
    return (calls & -calls).bit_length() - 1
