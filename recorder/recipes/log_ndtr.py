"""Takes the logarithm of erfc, with its exponential factor taken out in the left tail."""

import math

import torch
from torch import Tensor

from recipes import approximate, replaces
from recipes._examples import unary_between
from recipes.erfcx import erfcx_of_magnitude

PRICE = approximate("The error is below 5e-5.")


@replaces("special_log_ndtr", examples=unary_between((-4, 4), (-100, -4), (4, 20)), dynamic=True)
def log_ndtr(self: Tensor) -> Tensor:
    half_square, scaled = self * self / 2, erfcx_of_magnitude(self / math.sqrt(2)) / 2
    return torch.where(self < 0, scaled.log() - half_square, torch.log1p(-scaled * torch.exp(-half_square)))
