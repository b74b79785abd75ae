"""Sorts, and takes the middle of the elements that are not NaN."""

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes._examples import reducing_dims
from recipes._shared import halved
from recipes.median import sorted_at

PRICE = exact("It sorts the whole dimension.")


@replaces("nanmedian.dim", examples=reducing_dims, when="rank(self) > 0", non_finite=True)
def nanmedian_along(self: Tensor, dim: int, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    numbers = (self == self).long().sum(dim, keepdim=True)
    return sorted_at(self, dim, halved(torch.where(numbers > 0, numbers, self.shape[dim]) - 1), keepdim)


@replaces("nanmedian", examples=lambda draw: [(draw(3, 4),), (draw(),), (draw(7),)], non_finite=True)
def nanmedian(self: Tensor) -> Tensor:
    return nanmedian_along(self.reshape(-1), 0)[0]
