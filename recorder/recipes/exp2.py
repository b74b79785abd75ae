"""Raises 2 to the power."""

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import unary

PRICE = rounding()


@replaces("exp2", "special_exp2", examples=unary, dynamic=True, non_finite=True)
def exp2(self: Tensor) -> Tensor:
    return torch.full_like(self, 2.0).pow(self)
