"""Evaluates a fitted polynomial."""

import torch
from torch import Tensor

from recipes import approximate, replaces
from recipes._examples import unary_between
from recipes._shared import polynomial

PRICE = approximate("The relative error is below 1e-5.")


@replaces("special_erfcx", examples=unary_between((-3, 3), (3, 1000)), dynamic=True)
def erfcx(self: Tensor) -> Tensor:
    return torch.where(self < 0, 2 * torch.exp(self * self) - erfcx_of_magnitude(self), erfcx_of_magnitude(self))


def erfcx_of_magnitude(x: Tensor) -> Tensor:
    high = [0.00010034753, -0.00039272935, -0.00092191735, 0.0028833768, 0.0065318376]
    low = [-0.021443305, -0.036455626, 0.27946441, -0.68715974, 1.0215828]
    inverse = (x.abs() + 2).reciprocal()
    return polynomial(1 - 4 * inverse, high + low) * inverse
