"""Chooses the samples that put fitted conditions to the test: each differs from a known one in one respect."""

import ast
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from opcompat_recorder.calls import Call
from opcompat_recorder.conditions import holds

S = TypeVar("S")
_MOST_PER_TERM = 2


def terms_in(conditions: Iterable[str]) -> list[str]:
    """The simple tests that the conditions join."""
    found: dict[str, None] = {}

    def collect(node: ast.expr) -> None:
        if isinstance(node, ast.BoolOp):
            for operand in node.values:
                collect(operand)
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            collect(node.operand)
        else:
            found[ast.unparse(node)] = None

    for condition in filter(None, conditions):
        collect(ast.parse(condition, mode="eval").body)
    return [term for term in found if term != "written" and "complex" not in term]


def witnesses(conditions: Sequence[str], calls: Sequence[Call]) -> list[int]:
    """For each alternative of each condition, the first real-valued call that meets it; and one that meets none."""
    real = [index for index, call in enumerate(calls) if not call.is_complex and not call.written]
    parts = [part for condition in filter(None, conditions) for part in _alternatives(condition)]
    found = [next((index for index in real if holds(part, calls[index])), None) for part in parts]
    plain = next((index for index in real if not any(holds(part, calls[index]) for part in parts)), None)
    return [index for index in dict.fromkeys([plain, *found]) if index is not None]


def telling(terms: Sequence[str], known: Call, neighbours: Iterable[tuple[S, Callable[[], Call | None]]]) -> list[S]:
    """The neighbours of a known call for which a term changes its answer.

    If the outcome stays the same for such a neighbour, the term was a coincidence, and the next fit drops it."""
    answers = {term: holds(term, known) for term in terms}
    wanted = dict.fromkeys(terms, _MOST_PER_TERM)
    chosen = []
    for sample, describe in neighbours:
        if not any(wanted.values()):
            break
        if call := describe():
            flipped = [term for term in terms if wanted[term] and holds(term, call) != answers[term]]
            if flipped:
                chosen.append(sample)
                wanted |= {term: wanted[term] - 1 for term in flipped}
    return chosen


def _alternatives(condition: str) -> list[str]:
    tree = ast.parse(condition, mode="eval").body
    is_choice = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or)
    return [ast.unparse(each) for each in tree.values] if isinstance(tree, ast.BoolOp) and is_choice else [condition]
