"""Draws with torch.randn."""

from typing import Any

import torch
from torch import Tensor

from recipes import random, replaces

PRICE = random()


@replaces("randn_like", examples=lambda draw: [(draw(draw.n, 1000),)], dynamic=True)
def randn_like(self: Tensor, **_: Any) -> Tensor:
    return torch.randn(self.shape)


@replaces("normal_", "normal_functional", examples=lambda draw: [(draw(4000), 2.0, 3.0), (draw(4000),)])
def normal_like(self: Tensor, mean: float = 0, std: float = 1, **_: Any) -> Tensor:
    return mean + std * torch.randn(self.shape)


@replaces("normal.Tensor_float", examples=lambda draw: [(draw(4000), 3.0), (draw(4000),)])
def normal_around(mean: Tensor, std: float = 1, **_: Any) -> Tensor:
    return mean + std * torch.randn(mean.shape)


@replaces("normal.Tensor_Tensor", examples=lambda draw: [(draw(2, 2000), draw.between(1, 3, 2000))])
def normal(mean: Tensor, std: Tensor, **_: Any) -> Tensor:
    return mean + std * torch.randn(torch.broadcast_shapes(mean.shape, std.shape))
