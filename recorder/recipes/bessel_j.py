"""Evaluates Bessel's integral at 16 points, and the asymptotic form from 16 on."""

import math

import torch
from torch import Tensor

from recipes import approximate, replaces
from recipes._examples import unary_between

PRICE = approximate("The error is below 5e-5. It needs 16 times the memory of its input.")


@replaces("special_bessel_j0", examples=unary_between((-5, 5), (-200, 200)))
def bessel_j0(self: Tensor) -> Tensor:
    return bessel_j(self.abs(), 0)


@replaces("special_bessel_j1", examples=unary_between((-5, 5), (-200, 200)))
def bessel_j1(self: Tensor) -> Tensor:
    return bessel_j(self.abs(), 1) * self.sign()


def bessel_j(x: Tensor, order: int) -> Tensor:
    angles = (torch.arange(16.0) + 0.5) * (math.pi / 16)
    near = torch.cos(x.unsqueeze(-1) * angles.sin() - order * angles).sum(-1) / 16
    mu, phase, inverse = 4 * order * order, x - (order / 2 + 0.25) * math.pi, (8 * x).reciprocal()
    far = (1 - (mu - 1) * (mu - 9) / 2 * inverse * inverse) * phase.cos() - (mu - 1) * inverse * phase.sin()
    return torch.where(x < 16, near, far * torch.sqrt(2 / math.pi / x))
