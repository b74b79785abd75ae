"""Compares each element with the one 1, 2, 4, ... places before it."""

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes._examples import along_dims
from recipes.cummax import running_extreme

PRICE = exact("It makes log2(n) passes over a dimension of size n, which must be static.")


@replaces(
    "cummin",
    examples=along_dims,
    dtypes="float32 int64",
    when="rank(self) > 0 and not dynamic(size(self, dim))",
    dynamic=True,
    non_finite=True,
)
def cummin(self: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    return running_extreme(self, dim, torch.le)
