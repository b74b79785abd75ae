"""Evaluates a fitted polynomial."""

from torch import Tensor

from recipes import approximate, replaces
from recipes._examples import unary_between
from recipes._shared import polynomial

PRICE = approximate("The relative error is below 1e-5.")


@replaces("special_i0e", examples=unary_between((-5, 5), (5, 1e4)), dynamic=True)
def i0e(self: Tensor) -> Tensor:
    high = [0.0065322195, 0.0064632379, -0.02848945, -0.031196464, 0.05433951, 0.072426278, -0.067882865]
    low = [-0.11916005, 0.10460717, 0.15753066, -0.35465416, 0.3842064, -0.38100661, 0.59522688]
    inverse = (self.abs() + 3).reciprocal()
    return polynomial(1 - 6 * inverse, high + low) * inverse.sqrt()


@replaces("i0", "i0_", "special_i0", "special_modified_bessel_i0", examples=unary_between((-5, 5), (5, 80)))
def i0(self: Tensor) -> Tensor:
    return i0e(self) * self.abs().exp()
