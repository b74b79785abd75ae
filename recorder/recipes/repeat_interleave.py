"""Finds the source of each output element by a binary search in the running total of the repeats."""

from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls
from recipes.searchsorted import searchsorted

PRICE = exact("The call must give output_size.")


def _examples(draw: Draw) -> Calls:
    repeats = torch.tensor([2, 0, 3, 1])
    return [
        (draw(4, 3), repeats, 0, {"output_size": 6}),
        (draw(2, 2), repeats, {"output_size": 6}),
        (draw(2, 3), repeats[:1], -1, {"output_size": 6}),
    ]


@replaces("repeat_interleave.self_Tensor", examples=_examples, dtypes="float32 int64", when="output_size != None")
def repeat_interleave(self: Tensor, repeats: Tensor, dim: int | None = None, *, output_size: Any = None) -> Tensor:
    self, dim = (self.reshape(-1), 0) if dim is None else (self, dim)
    ends = repeats.expand(self.shape[dim]).cumsum(0)
    return self.index_select(dim, searchsorted(ends, torch.arange(output_size), right=True))
