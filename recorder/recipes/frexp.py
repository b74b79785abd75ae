"""Takes the exponent from the logarithm, and corrects it if that was rounded across a power of 2."""

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import unary
from recipes.exp2 import exp2

PRICE = rounding("Subnormal numbers, and those from 2^127 up, are not handled.")


@replaces("frexp.Tensor", examples=lambda draw: [*unary(draw), (2.0 ** torch.arange(-20, 20),)])
def frexp(self: Tensor) -> tuple[Tensor, Tensor]:
    guess = torch.where(self == 0, 0.0, self.abs().log2().floor() + 1)
    scaled = (self * exp2(-guess)).abs()
    exponent = guess + (scaled >= 1).float() - ((scaled < 0.5) & (self != 0)).float()
    return self * exp2(-exponent), exponent.int()
