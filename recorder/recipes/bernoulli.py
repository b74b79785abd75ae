"""Compares torch.rand with the probability."""

from typing import Any

import torch
from torch import Tensor

from recipes import random, replaces

PRICE = random()


@replaces("bernoulli", examples=lambda draw: [(draw.between(0, 0.5, 4000),)])
def bernoulli(self: Tensor, **_: Any) -> Tensor:
    return (torch.rand(self.shape) < self).float()


@replaces("bernoulli_.float", examples=lambda draw: [(draw(4000), 0.2), (draw(4000),)])
def bernoulli_like(self: Tensor, p: float = 0.5, **_: Any) -> Tensor:
    return (torch.rand(self.shape) < p).float()


@replaces("feature_dropout", examples=lambda _: [(torch.ones(50, 80, 1), 0.3, True)], when="train and p < 1")
def feature_dropout(input: Tensor, p: float, train: bool) -> Tensor:
    return input * (torch.rand([*input.shape[:2], *[1] * (input.dim() - 2)]) >= p).float() / (1 - p)
