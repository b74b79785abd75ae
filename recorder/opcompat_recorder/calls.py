"""One operator call as a saved program describes it: dtypes, sizes and literals, and no tensor data."""

import enum
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias


class Unknown(enum.Enum):
    """What a lowering does not say about one of its steps."""

    ANYTHING = enum.auto()
    STATIC = enum.auto()
    """A value or shape that is fixed when the program is exported."""


@dataclass(frozen=True)
class Symbol:
    """A size or number that is known only when the program runs."""

    text: str


@dataclass(frozen=True)
class TensorSpec:
    dtype: str
    shape: tuple[int | Symbol | Unknown, ...] | Symbol | Unknown
    """A symbol stands for a dynamic shape whose rank is not known."""
    constant: bool = False
    channels_last: bool = False
    """Whether its second dimension is innermost in memory."""
    trainable: bool = field(default=False, repr=False)
    """Whether it is computed from a parameter that requires a gradient. No sample is."""

    @property
    def sizes(self) -> tuple[int | Symbol | Unknown, ...]:
        """The shape of a tensor that was observed, and so has a rank."""
        return self.shape if isinstance(self.shape, tuple) else (self.shape,)


Value: TypeAlias = "bool | int | float | complex | str | Symbol | TensorSpec | Unknown | tuple[Value, ...] | None"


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
    steps: Mapping[str, Value] = field(default_factory=dict, repr=False)
    """While it is being lowered: what the steps so far give, as `_0`, `_1` and so on."""

    @property
    def is_complex(self) -> bool:
        return any(each.dtype.startswith("complex") for each in tensors((*self.arguments.values(), self.results)))

    @property
    def has_channels_last(self) -> bool:
        return any(each.channels_last for each in tensors(tuple(self.arguments.values())))


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def tensors(value: Value) -> list[TensorSpec]:
    if isinstance(value, TensorSpec):
        return [value]
    return [leaf for leaf in leaves(value) if isinstance(leaf, TensorSpec)]
