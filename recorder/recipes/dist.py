"""Takes the norm of the difference."""

import math

from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import binary
from recipes.cdist import norm_of_rows

PRICE = rounding()


@replaces(
    "dist",
    examples=lambda draw: [*binary(draw), *((draw(3, 4), draw(4), p) for p in (0, 1, 3, math.inf))],
    dynamic=True,
)
def dist(self: Tensor, other: Tensor, p: float = 2) -> Tensor:
    return norm_of_rows((self - other).reshape(-1), p)
