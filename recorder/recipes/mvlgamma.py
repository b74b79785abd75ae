"""Adds up lgamma, which comes from Stirling's series."""

import math

import torch
from torch import Tensor

from recipes import approximate, replaces
from recipes.lgamma import lgamma

PRICE = approximate("The error is below 5e-5 for each of the p terms.")


@replaces(
    "mvlgamma",
    "special_multigammaln",
    examples=lambda draw: [(draw.between(1.1, 9, 3, 4), 3), (draw.between(0.1, 9), 1)],
)
def mvlgamma(self: Tensor, p: int) -> Tensor:
    return lgamma(self.unsqueeze(-1) - torch.arange(float(p)) / 2).sum(-1) + p * (p - 1) / 4 * math.log(math.pi)
