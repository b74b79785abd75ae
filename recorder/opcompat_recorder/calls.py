"""One operator call as a saved program describes it: dtypes, sizes and literals, and no tensor data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias


@dataclass(frozen=True)
class Symbol:
    """A size or number that is known only when the program runs."""

    text: str


@dataclass(frozen=True)
class TensorSpec:
    dtype: str
    shape: tuple[int | Symbol, ...]
    constant: bool = False
    trainable: bool = field(default=False, repr=False)
    """Whether it is computed from a parameter that requires a gradient. No sample is."""
    channels_last: bool = field(default=False, repr=False)
    """Whether its second dimension is innermost in memory. No sample's is."""


Value: TypeAlias = "bool | int | float | complex | str | Symbol | TensorSpec | tuple[Value, ...] | None"


@dataclass(frozen=True)
class Call:
    operator: str
    arguments: Mapping[str, Value]
    """By schema name, with the defaults filled in."""
    results: tuple[Value, ...] = ()
    used: frozenset[int] = frozenset()
    """The results that the program reads."""
    written: bool = False
    """Whether the result is a view that the program goes on to change in place."""


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def tensors(value: Value) -> list[TensorSpec]:
    return [leaf for leaf in leaves(value) if isinstance(leaf, TensorSpec)]
