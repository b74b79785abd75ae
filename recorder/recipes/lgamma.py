"""Uses Stirling's series, after moving the argument up by 4 and reflecting negative ones."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls, unary, unary_between
from recipes._shared import polynomial

PRICE = approximate("The error is below 5e-5.")


def _examples(draw: Draw) -> Calls:
    return [*unary(draw), *unary_between((0, 1e-3), (1, 1e5), (-30, 0))(draw)]


@replaces("lgamma", "lgamma_", "special_gammaln", examples=_examples, dynamic=True)
def lgamma(self: Tensor) -> Tensor:
    z = torch.where(self < 0.5, 1 - self, self)
    w = z + 4
    series = polynomial((w * w).reciprocal(), [1 / 1260, -1 / 360, 1 / 12]) / w + math.log(2 * math.pi) / 2
    value = (w - 0.5) * w.log() - w + series - (z * (z + 1)).log() - ((z + 2) * (z + 3)).log()
    reflection = math.log(math.pi) - torch.sin(math.pi * (self - self.round())).abs().log()
    return torch.where(self < 0.5, reflection - value, value)
