"""Evaluates a fitted polynomial."""

from torch import Tensor

from recipes import approximate, replaces
from recipes._examples import unary_between
from recipes._shared import polynomial

PRICE = approximate("The relative error is below 1e-5.")


@replaces("special_i1e", examples=unary_between((-5, 5), (5, 1e4)))
def i1e(self: Tensor) -> Tensor:
    high = [0.00036793884, -0.012975589, -0.002452248, 0.055491576, 0.014301903, -0.10970486, -0.047749665]
    low = [0.15475413, 0.10088394, -0.25328586, -0.1115348, 0.69997809, -1.0533832, 0.96425037]
    inverse = (self.abs() + 3).reciprocal()
    return polynomial(1 - 6 * inverse, high + low) * (self * inverse) * inverse.sqrt()


@replaces("special_i1", "special_modified_bessel_i1", examples=unary_between((-5, 5), (5, 80)))
def i1(self: Tensor) -> Tensor:
    return i1e(self) * self.abs().exp()
