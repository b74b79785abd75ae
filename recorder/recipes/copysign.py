"""Negates the magnitude where the other operand is negative."""

import math

from torch import Tensor

from recipes import exact, replaces
from recipes._examples import binary
from recipes.signbit import signbit

PRICE = exact("A NaN counts as positive.")


@replaces("copysign.Tensor", examples=binary, dynamic=True)
def copysign(self: Tensor, other: Tensor | float) -> Tensor:
    if not isinstance(other, Tensor):
        return self.abs() * math.copysign(1, other)
    return self.abs() * (1 - 2 * signbit(other).float())


@replaces(
    "copysign.Scalar",
    examples=lambda draw: [(draw(draw.n), -2), (draw(3), 0.0)],
    when="not dynamic(other)",
    dynamic=True,
)
def copysign_of_number(self: Tensor, other: float) -> Tensor:
    return copysign(self, other)
