"""The simple tests that conditions are built from, each with a cost: the less likely a real cause, the higher."""

import keyword
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from opcompat_recorder.calls import Call, Symbol, TensorSpec, Value, leaves, tensors
from opcompat_recorder.conditions import evaluate, literal, names_in

# Samples are made on the CPU, so what differs in these says nothing about a program exported elsewhere.
_PLACEMENT = ("device", "layout", "pin_memory", "generator")
_SELDOM_DECISIVE = (
    "dim",
    "dims",
    "dim0",
    "dim1",
    "dim2",
    "axis",
    "eps",
    "momentum",
    "index",
    "start",
    "end",
    "value",
    "shifts",
)


@dataclass(frozen=True)
class Atom:
    text: str
    cost: float
    matches: int
    """A bit for each call that it holds for."""


@dataclass(frozen=True)
class Choice:
    """A term with a few named values, such as a dtype: one test may list any of them."""

    term: str
    cost: float
    matches: dict[str | None, int]


class Atoms:
    def __init__(self, calls: Sequence[Call], hints: Sequence[str] = ()) -> None:
        """A hint is a whole condition that is known to matter, if the calls have the arguments that it names."""
        self.everything = (1 << len(calls)) - 1
        self.choices: list[Choice] = []
        cheapest: dict[int, Atom] = {}
        usable = [hint for hint in hints if names_in(hint) <= {*calls[0].arguments, "inputs", "outputs", "output"}]
        for term, cost in (*_terms(calls), *((f"({hint})", 1.1) for hint in usable)):
            values = [evaluate(term, call) for call in calls]
            for atom in self._tests(term, cost, values):
                known = cheapest.get(atom.matches)
                if 0 < atom.matches < self.everything and (known is None or atom.cost < known.cost):
                    cheapest[atom.matches] = atom
        self.simple = sorted(cheapest.values(), key=lambda atom: atom.cost)

    def _tests(self, term: str, cost: float, values: Sequence[Value]) -> Iterator[Atom]:
        def where(flags: Iterator[bool]) -> int:
            return sum(1 << index for index, flag in enumerate(flags) if flag)

        if any(isinstance(value, bool) for value in values) and all(isinstance(v, bool | None) for v in values):
            true = where(value is True for value in values)
            yield Atom(term, cost, true)
            yield Atom(_negated(term), cost + 0.01, self.everything ^ true)
            return
        names = sorted({value for value in values if isinstance(value, str)})
        # An einsum's equations are no short list, so that one is not among those seen says nothing of it.
        if names and term != "equation" and all(isinstance(value, str | None) for value in values):
            matches = {name: where(value == name for value in values) for name in (*names, None)}
            self.choices.append(Choice(term, cost, {name: bits for name, bits in matches.items() if bits}))
        numbers = sorted(
            {v for v in values if isinstance(v, int | float) and not isinstance(v, bool) and not math.isnan(v)}
        )
        # Samples that fail alike often stem from one test input, and so share its sizes.
        numbers = [each for each in numbers if each <= 2 or not term.startswith("size(")]
        for each in (*names, *numbers):
            equal = where(value == each for value in values)
            # Code tests for the smallest numbers far more often than for any other number.
            extra = 0.0 if isinstance(each, str) or each in (0, 1) else 0.3 if each in (-1, 2) else 0.8
            yield Atom(f"{term} == {literal(each)}", cost + extra, equal)
            yield Atom(f"{term} != {literal(each)}", cost + extra + 0.25, self.everything ^ equal)
        if 0 in numbers and 1 in numbers:
            yield Atom(f"{term} not in [0, 1]", cost + 0.35, where(value not in (0, 1) for value in values))
        for each in filter(math.isfinite, [0, *numbers] if numbers else ()):
            extra = 0.05 if each == 0 else 0.1 if each == 1 else 0.35 if each == 2 else 0.6
            yield Atom(
                f"{term} > {literal(each)}",
                cost + extra,
                where(isinstance(v, int | float) and v > each for v in values),
            )
            yield Atom(
                f"{term} < {literal(each)}",
                cost + extra,
                where(isinstance(v, int | float) and v < each for v in values),
            )


def _negated(term: str) -> str:
    for sign, opposite in ((" == ", " != "), (" in ", " not in ")):
        if term.count(sign) == 1 and not term.startswith("("):
            return term.replace(sign, opposite)
    return f"not {term}"


def _terms(calls: Sequence[Call]) -> Iterator[tuple[str, float]]:
    yield from (("complex(inputs)", 0.7), ("written", 0.7), ("complex(outputs)", 0.8), ("dynamic(inputs)", 0.9))
    yield from (("dtype(output)", 1.15), ("floating(output)", 1.1), ("rank(output)", 2.2), ("numel(output) == 0", 1.6))
    yield from (("mixed(dtypes(inputs))", 1.4), ("dynamic(outputs)", 1.3), ("channels_last(inputs)", 0.9))
    if any(call.has_channels_last for call in calls):
        yield "(channels_last(inputs) and rank(output) == 4)", 1.3
        yield "(channels_last(inputs) and rank(output) != 4)", 1.4
        yield "(channels_last(inputs) and mixed(ranks(inputs)))", 1.2
    yield from (
        (f"used({index})", 1.0)
        for index in range(min(4, *(len(call.results) for call in calls)))
        if index or len(calls[0].results) > 1
    )
    names = [name for name in calls[0].arguments if not keyword.iskeyword(name) and name not in _PLACEMENT]
    values = {name: tuple(call.arguments.get(name) for call in calls) for name in names}
    holders = [name for name in names if tensors(values[name])]
    for position, name in enumerate(names):
        terms = _tensor_terms(name, values) if name in holders else _literal_terms(name, values[name])
        # That an optional tensor is there is a likelier cause than its dtype, though both fit the same calls.
        yield from ((term, cost + 0.02 * position) for term, cost in ((f"kind({name})", 0.92), *terms))
    # Layers take an input with or without a batch, and products one of two dimensions or more.
    yield from ((f"rank({name})", 1.15) for name in holders[:1] if name == "input")
    for left, right in combinations([*holders[:3], "output"], 2):
        yield f"dtype({left}) == dtype({right})", 1.3
        yield f"shape({left}) == shape({right})", 2.2
        yield f"rank({left}) == rank({right})", 2.3
        if right != "output":
            yield f"channels_last({left}) == channels_last({right})", 1.05
        if "dim" in names:
            yield f"size({left}, dim) == size({right}, dim)", 1.7
    if "min" in names and "max" in names:
        yield "(None not in [min, max] and kind(min) != kind(max))", 1.0
    if holders and "output_size" in names:
        yield f"divides(output_size, shape({holders[0]}))", 1.1
        yield f"dynamic(shape({holders[0]})[-len(output_size):])", 1.1
    if "batch_first" in names:
        yield "(batch_first and dynamic(size(input, 1)) or not batch_first and dynamic(size(input, 0)))", 0.8
    yield from _known_thresholds(names, holders)


def _known_thresholds(names: Sequence[str], holders: Sequence[str]) -> Iterator[tuple[str, float]]:
    """Tests that decompositions and partitioners make, and that no search among simple terms would find."""
    if "self" in holders and ("n" in names or "s" in names) and "norm" in names:
        last = "dim" if "n" in names else "-1"
        points = "n" if "n" in names else "s[-1]"
        yield f"{points} > size(self, {last})", 1.0
        yield f"{points} > 2 * size(self, {last}) - 1", 1.0
        yield "s[0] > shape(self)[-len(s)]", 1.1
    if "self" in holders and "dim" in names:
        yield from (("(dim in [-1, rank(self) - 1])", 1.3), ("(dim in [-1, rank(self)])", 1.35))
        yield "(rank(self) == 4 and dim in [[2, 3], [3, 2], [-1, -2], [-2, -1]])", 1.3
    if "stride" in names and "kernel_size" in names:
        yield "max(stride) > min(kernel_size)", 1.2
    if "weight" in holders and "padding" in names and "dilation" in names:
        yield "(padding == 'same' and min(dilation) % 2 == 1 and product(shape(weight)[2:]) % 2 == 0)", 1.0
    if "input" in holders and "transposed" in names:  # each number of dimensions has a converter of its own
        yield "(rank(input) > 4 and max(padding) > 1)", 0.9
    if "x1" in holders and "compute_mode" in names:
        yield "max([size(x1, -2), size(x2, -2)]) > 25", 1.0
    if "beta" in names and "threshold" in names:  # a call that gives neither is spared a multiplication and a division
        yield "(kind(beta) == 'int' and beta == 1 and kind(threshold) == 'int' and threshold == 20)", 0.9
    if "test_elements" in holders:
        yield "numel(test_elements) < 10", 1.0
    if "query" in holders and "key" in holders:
        yield from (("size(query, -3) == size(key, -3)", 1.5), ("shape(query)[:-2] == shape(key)[:-2]", 1.5))
        yield "shape(key) == shape(value)", 1.2
        yield "dynamic(size(query, -1))", 0.85  # the default scale is computed from it


def _tensor_terms(name: str, values: dict[str, tuple[Value, ...]]) -> Iterator[tuple[str, float]]:
    yield from ((f"dtype({name})", 1.0), (f"floating({name})", 1.0), (f"complex({name})", 1.0))
    yield from ((f"channels_last({name})", 1.0), (f"dtype({name}) in ['bfloat16', 'float16']", 0.95))
    yield from ((f"dynamic({name})", 1.1), (f"constant({name})", 1.4), (f"rank({name})", 1.7))
    yield f"rank({name}) == 0", 1.25
    yield from ((f"numel({name}) == 0", 1.5), (f"numel({name}) == 1", 2.2), (f"1 in shape({name})", 2.6))
    for dim in ("dim", "dimension", "0", "-1", "-2", "1"):
        if dim in values or dim.lstrip("-").isdigit():
            yield f"dynamic(size({name}, {dim}))", 1.2 if dim in values else 1.5
            yield f"size({name}, {dim})", 2.0 if dim in values else 2.8
    if any(isinstance(value, tuple) for value in values[name]):
        yield from ((f"len({name})", 1.8), (f"'bool' in dtypes({name})", 1.0), (f"None in {name}", 1.4))
        yield from ((f"mixed(ranks({name}))", 1.8), (f"[0] in shapes({name})", 1.3))


def _literal_terms(name: str, values: tuple[Value, ...]) -> Iterator[tuple[str, float]]:
    found = list(leaves(values))
    if any(isinstance(leaf, Symbol | TensorSpec) for leaf in found):
        yield f"dynamic({name})", 1.0
    cost = 2.2 if name in _SELDOM_DECISIVE else 1.4
    if any(isinstance(value, tuple) for value in values):
        yield from ((f"len({name})", 1.7), (f"min({name})", cost + 0.2), (f"max({name})", cost + 0.2))
    else:
        yield name, 1.0 if all(isinstance(leaf, bool | str | None) for leaf in found) else cost
