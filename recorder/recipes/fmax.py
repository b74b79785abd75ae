"""Takes the larger operand, or the one that is not NaN."""

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes._examples import binary

PRICE = exact()


@replaces("fmax", examples=binary, dtypes="float32 int64", dynamic=True, non_finite=True)
def fmax(self: Tensor, other: Tensor) -> Tensor:
    return torch.where((self < other) | (self != self), other, self)
