"""Makes a tensor of the number that torch.where is given."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls

PRICE = exact()


def _examples(draw: Draw) -> Calls:
    return [(draw.mask(draw.n, 4), draw(draw.n, 4), -3), (draw.mask(3, 4), draw(), 0)]


def _swapped(draw: Draw) -> Calls:
    return [(mask, number, tensor) for mask, tensor, number in _examples(draw)]


@replaces("where.ScalarOther", examples=_examples, dtypes="float32 float16", dynamic=True)
def where_or_number(condition: Tensor, self: Tensor, other: float) -> Tensor:
    return torch.where(condition, self, torch.scalar_tensor(float(other), dtype=self.dtype))


@replaces("where.ScalarSelf", examples=_swapped, dtypes="float32 float16", dynamic=True)
def where_number_or(condition: Tensor, self: float, other: Tensor) -> Tensor:
    return torch.where(condition, torch.scalar_tensor(float(self), dtype=other.dtype), other)
