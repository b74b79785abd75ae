"""Multiplies by a power of 2."""

from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import binary
from recipes.exp2 import exp2

PRICE = rounding("The power itself must fit in float32.")


@replaces(
    "ldexp.Tensor",
    examples=lambda draw: [*binary(draw), (draw(3, 4), draw.indices(20, 4) - 10), (draw(4), draw.indices(9, 4).int())],
    dynamic=True,
)
def ldexp(self: Tensor, other: Tensor) -> Tensor:
    return self * exp2(other.float())
