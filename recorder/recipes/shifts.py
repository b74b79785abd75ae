"""Multiplies or divides by a power of 2."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls

PRICE = exact()
_BY_A_NUMBER = "not dynamic(other) and other >= 0 and other < 31"


def _examples(draw: Draw) -> Calls:
    return [(draw(draw.n, 4), 3), (draw(4), 0), (draw(), 7)]


@replaces(
    "__lshift__.Scalar",
    "bitwise_left_shift.Tensor_Scalar",
    examples=_examples,
    dtypes="int64 int32",
    when=_BY_A_NUMBER,
    dynamic=True,
)
def shift_left(self: Tensor, other: int) -> Tensor:
    return self * (1 << other)


@replaces(
    "__rshift__.Scalar",
    "bitwise_right_shift.Tensor_Scalar",
    examples=_examples,
    dtypes="int64 int32",
    when=_BY_A_NUMBER,
    dynamic=True,
)
def shift_right(self: Tensor, other: int) -> Tensor:
    return torch.div(self, 1 << other, rounding_mode="floor")
