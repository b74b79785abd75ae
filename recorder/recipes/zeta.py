"""Adds the first terms of the series, and the rest by the Euler-Maclaurin formula."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls

PRICE = approximate("The error is below 5e-5. It gives NaN for a negative second argument.")


def _examples(draw: Draw) -> Calls:
    return [(draw.between(1.1, 9, 4, 9), draw.between(0.1, 30, 4, 9)), (torch.tensor([0.5, 1, 2]), draw.between(1, 2))]


@replaces("special_zeta", examples=_examples)
def zeta(self: Tensor, other: Tensor) -> Tensor:
    value = torch.where(other < 0, math.nan, hurwitz_sum(self, other))
    return torch.where(self == 1, math.inf, torch.where(self < 1, math.nan, value))


def hurwitz_sum(s: Tensor, q: Tensor) -> Tensor:
    w = q + 8
    head = (q.unsqueeze(-1) + torch.arange(8.0)).pow(-s.unsqueeze(-1)).sum(-1)
    corrections = s / (12 * w) * (1 - (s + 1) * (s + 2) / (60 * w * w))
    return head + w.pow(-s) * (w / (s - 1) + 0.5 + corrections)
