"""Makes a tensor of the Python number."""

import torch
from torch import Tensor

from recipes import replaces, rounding

PRICE = rounding()


@replaces(
    "remainder.Scalar_Tensor",
    examples=lambda draw: [(7, draw.between(1, 5, 3, 4)), (-3, draw.between(1, 5))],
    dtypes="float32 int64",
)
def remainder_of_number(self: float, other: Tensor) -> Tensor:
    return torch.remainder(torch.full_like(other, self), other)


@replaces("bitwise_and.Scalar_Tensor", examples=lambda draw: [(5, draw(3, 4))], dtypes="int64")
def number_and(self: int, other: Tensor) -> Tensor:
    return torch.bitwise_and(other, self)


@replaces("bitwise_or.Scalar_Tensor", examples=lambda draw: [(5, draw(3, 4))], dtypes="int64")
def number_or(self: int, other: Tensor) -> Tensor:
    return torch.bitwise_or(other, self)
