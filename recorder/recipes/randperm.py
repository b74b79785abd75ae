"""Sorts random numbers."""

from typing import Any

import torch
from torch import Tensor

from recipes import random, replaces

PRICE = random()


@replaces("randperm", examples=lambda _: [(2000,)])
def randperm(n: int, **_: Any) -> Tensor:
    return torch.rand(n).topk(n).indices
