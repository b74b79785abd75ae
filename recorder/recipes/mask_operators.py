"""Joins Boolean masks with logical_and and logical_or, in place of & and |."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls, binary

PRICE = exact()


def _examples(draw: Draw) -> Calls:
    return binary(draw)[:3]


@replaces("__and__.Tensor", examples=_examples, dtypes="bool", dynamic=True)
def both_masks(self: Tensor, other: Tensor) -> Tensor:
    return torch.logical_and(self, other)


@replaces("__or__.Tensor", examples=_examples, dtypes="bool", dynamic=True)
def either_mask(self: Tensor, other: Tensor) -> Tensor:
    return torch.logical_or(self, other)
