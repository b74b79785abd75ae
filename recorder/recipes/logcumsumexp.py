"""Adds each element to the one 1, 2, 4, ... places before it, in log space."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, along_dims
from recipes._shared import scanned

PRICE = rounding("It makes log2(n) passes over a dimension of size n, which must be static.")


def _examples(draw: Draw) -> Calls:
    return [*along_dims(draw), (100 * draw(2, 9), 1), (torch.tensor([-math.inf, -math.inf, 1, math.inf, 2]), 0)]


@replaces("logcumsumexp", examples=_examples, when="rank(self) > 0 and not dynamic(size(self, dim))", dynamic=True)
def logcumsumexp(self: Tensor, dim: int) -> Tensor:
    return scanned(self, dim, log_of_sum)


def log_of_sum(a: Tensor, b: Tensor) -> Tensor:
    gap = torch.where(a == b, 0.0, (a - b).abs())  # the difference of equal infinities is NaN
    return torch.maximum(a, b) + torch.log1p(torch.exp(-gap))
