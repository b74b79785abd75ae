"""Uses the asymptotic series, after moving the argument up by 4 and reflecting negative ones."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls, unary_between
from recipes._shared import polynomial

PRICE = approximate("The error is below 5e-5.")


def _examples(draw: Draw) -> Calls:
    return [*unary_between((0, 5), (1, 1e5), (-9, 0))(draw), (torch.tensor([-2.0, 0, 1, 0.5, -0.5]),)]


@replaces("digamma", "digamma_", "special_digamma", "special_psi", examples=_examples, dynamic=True)
def digamma(self: Tensor) -> Tensor:
    z = torch.where(self < 0.5, 1 - self, self)
    w = z + 4
    series = polynomial((w * w).reciprocal(), [-1 / 252, 1 / 120, -1 / 12]) / (w * w)
    value = w.log() - 0.5 / w + series - (z.unsqueeze(-1) + torch.arange(4.0)).reciprocal().sum(-1)
    fraction = self - self.round()
    reflected = torch.where((fraction == 0) & (self < 0), math.nan, value - math.pi / torch.tan(math.pi * fraction))
    return torch.where(self < 0.5, reflected, value)
