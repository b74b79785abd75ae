"""Sorts, and takes the lower of the middle elements."""

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes._examples import reducing_dims
from recipes.sort import argsort

PRICE = exact("It sorts the whole dimension, which must be static.")


@replaces(
    "median.dim",
    examples=reducing_dims,
    dtypes="float32 int64",
    when="rank(self) > 0 and not dynamic(size(self, dim))",
    dynamic=True,
    non_finite=True,
)
def median_along(self: Tensor, dim: int, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    n, nans = self.shape[dim], (self != self).long().sum(dim, keepdim=True)
    return sorted_at(self, dim, torch.where(nans > 0, n - nans, (n - 1) // 2), keepdim)


@replaces(
    "median", examples=lambda draw: [(draw(3, 4),), (draw(),), (draw(7),)], dtypes="float32 int64", non_finite=True
)
def median(self: Tensor) -> Tensor:
    return median_along(self.reshape(-1), 0)[0]


def sorted_at(self: Tensor, dim: int, position: Tensor, keepdim: bool) -> tuple[Tensor, Tensor]:
    index = argsort(self, dim).gather(dim, position)
    value = self.gather(dim, index)
    return (value, index) if keepdim else (value.squeeze(dim), index.squeeze(dim))
