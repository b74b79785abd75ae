"""Keeps each element that differs from the one before it."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls

PRICE = exact("The size of the result still depends on data.")


def _examples(draw: Draw) -> Calls:
    return [(draw(12), True, True), (draw(3, 4),), (draw(2), False, True)]


@replaces("unique_consecutive", examples=_examples, dtypes="float32 int64", when="dim == None and numel(self) > 1")
def unique_consecutive(
    self: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: None = None
) -> tuple[Tensor, Tensor, Tensor]:
    flat = self.reshape(-1)
    is_first = torch.cat([torch.ones(1, dtype=torch.int64), (flat[1:] != flat[:-1]).long()])
    starts, runs = torch.arange(flat.shape[0])[is_first > 0], is_first.cumsum(0) - 1
    counts = torch.zeros_like(runs).scatter_add(0, runs, torch.ones_like(runs)).index_select(0, runs)
    return flat.index_select(0, starts), runs.reshape(self.shape), counts.index_select(0, starts)
