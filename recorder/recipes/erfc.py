"""Scales a fitted polynomial by exp(-x^2), which stays accurate in the tail where 1 - erf(x) is 0."""

import torch
from torch import Tensor

from recipes import approximate, replaces
from recipes._examples import unary
from recipes.erfcx import erfcx_of_magnitude

PRICE = approximate("The relative error is below 1e-5.")


@replaces("erfc", "erfc_", "special_erfc", examples=unary, dynamic=True, non_finite=True)
def erfc(self: Tensor) -> Tensor:
    tail = torch.exp(-self * self) * erfcx_of_magnitude(self)
    return torch.where(self < 0, 2 - tail, tail)
