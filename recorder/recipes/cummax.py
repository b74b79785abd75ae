"""Compares each element with the one 1, 2, 4, ... places before it."""

from collections.abc import Callable

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes._examples import along_dims
from recipes._shared import positions_along, scanned

PRICE = exact("It makes log2(n) passes over a dimension of size n, which must be static.")


@replaces(
    "cummax",
    examples=along_dims,
    dtypes="float32 int64",
    when="rank(self) > 0 and not dynamic(size(self, dim))",
    dynamic=True,
    non_finite=True,
)
def cummax(self: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    return running_extreme(self, dim, torch.ge)


def running_extreme(self: Tensor, dim: int, wins: Callable[[Tensor, Tensor], Tensor]) -> tuple[Tensor, Tensor]:
    def later_if_it_wins(earlier: Tensor, later: Tensor) -> Tensor:
        value = self.gather(dim, later)
        return torch.where(wins(value, self.gather(dim, earlier)) | (value != value), later, earlier)

    indices = scanned(positions_along(self, dim).expand(self.shape), dim, later_if_it_wins)
    return self.gather(dim, indices), indices
