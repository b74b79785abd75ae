"""Draws with torch.rand."""

from typing import Any

import torch
from torch import Tensor

from recipes import random, replaces

PRICE = random()


@replaces("rand_like", examples=lambda draw: [(draw(draw.n, 1000),)], dynamic=True)
def rand_like(self: Tensor, **_: Any) -> Tensor:
    return torch.rand(self.shape)


@replaces("uniform_", "uniform", examples=lambda draw: [(draw(4000), -2.0, 3.0), (draw(4000), 0.0, 1.0)])
def uniform(self: Tensor, low: float = 0, to: float = 1, **named: Any) -> Tensor:
    low = named.get("from", low)
    return low + (to - low) * torch.rand(self.shape)
