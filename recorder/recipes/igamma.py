"""Adds 256 terms of the power series."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls
from recipes.lgamma import lgamma

PRICE = approximate(
    "The error is below 5e-4. It gives NaN if the first argument exceeds 200, and needs 256 times the memory of"
    " its input.",
    5e-4,
)


def _examples(draw: Draw) -> Calls:
    edges = torch.tensor([-1.0, 0, 1, 30])
    return [
        (draw.between(0, 9, 4, 20), draw.between(0, 20, 4, 20)),
        (draw.between(50, 200, 99), draw.between(0, 400, 99)),
        (edges.unsqueeze(-1), edges),
        (draw(40), draw(40)),
    ]


@replaces("igamma", "special_gammainc", examples=_examples)
def igamma(self: Tensor, other: Tensor) -> Tensor:
    first = self * other.log() - other - lgamma(self + 1)
    ratios = (other.unsqueeze(-1) / (self.unsqueeze(-1) + torch.arange(1.0, 256.0))).log()
    total = first.exp() + (first.unsqueeze(-1) + ratios.cumsum(-1)).exp().sum(-1)
    total = torch.where(other > self + 6 * self.sqrt() + 20, 1.0, total)
    return torch.where((self < 0) | (self > 200), math.nan, total)


@replaces("igammac", "special_gammaincc", examples=_examples)
def igammac(self: Tensor, other: Tensor) -> Tensor:
    return 1 - igamma(self, other)
