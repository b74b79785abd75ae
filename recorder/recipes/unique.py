"""Sorts, and keeps each element that differs from the one before it."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls
from recipes.sort import sort
from recipes.unique_consecutive import unique_consecutive

PRICE = exact("The size of the result still depends on data.")


def _examples(draw: Draw) -> Calls:
    return [(draw(12), True, True, True), (draw(3, 4),), (draw(2), True, False, True)]


@replaces("_unique2", examples=_examples, dtypes="float32 int64", when="numel(self) > 1")
def unique(
    self: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False
) -> tuple[Tensor, Tensor, Tensor]:
    ordered, order = sort(self.reshape(-1))
    values, runs, counts = unique_consecutive(ordered)
    return values, torch.zeros_like(runs).scatter(0, order, runs).reshape(self.shape), counts
