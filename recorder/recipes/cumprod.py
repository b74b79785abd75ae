"""Multiplies each element by the one 1, 2, 4, ... places before it."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, along_dims
from recipes._shared import scanned

PRICE = rounding("It makes log2(n) passes over a dimension of size n, which must be static.")


def _examples(draw: Draw) -> Calls:
    return [(x if x.is_floating_point() else x.clamp(-1, 1), dim) for x, dim in along_dims(draw)]


@replaces(
    "cumprod",
    examples=_examples,
    dtypes="float32 int64",
    when="rank(self) > 0 and not dynamic(size(self, dim))",
    dynamic=True,
)
def cumprod(self: Tensor, dim: int, *, dtype: torch.dtype | None = None) -> Tensor:
    return scanned(self, dim, torch.mul)
