"""Looks a random number up in the cumulative distribution, and uses a normal one for rates above 30."""

import torch
from torch import Tensor

from recipes import random, replaces

PRICE = random("Above a rate of 30 the distribution is only approximate. It needs 80 times the memory of its input.")


@replaces("poisson", examples=lambda draw: [(torch.full((4000,), rate),) for rate in (0.0, 0.5, 7.0, 29.0, 200.0)])
def poisson(self: Tensor, generator: None = None) -> Tensor:
    rate, counts = self.clamp(min=1e-30).unsqueeze(-1), torch.arange(80.0)
    masses = torch.exp(counts * rate.log() - rate - counts.clamp(min=1).log().cumsum(0))
    small = (masses.cumsum(-1) < torch.rand(rate.shape) * masses.sum(-1, keepdim=True)).float().sum(-1)
    return torch.where(self > 30, (self + self.sqrt() * torch.randn(self.shape)).round().clamp(min=0), small)
