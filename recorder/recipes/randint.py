"""Scales torch.rand, and rounds down."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from recipes import random, replaces

PRICE = random("It holds for up to 65,536 possible values.")


@replaces("randint.low", examples=lambda _: [(-3, 4, [4000])], when="high - low <= 65536")
def randint_between(low: int, high: int, size: Sequence[int], **_: Any) -> Tensor:
    return (torch.rand(size) * (high - low)).long().clamp(max=high - low - 1) + low


@replaces("randint", examples=lambda _: [(5, [4000])], when="high <= 65536")
def randint(high: int, size: Sequence[int], **_: Any) -> Tensor:
    return randint_between(0, high, size)


@replaces("randint_like", examples=lambda draw: [(draw(4000), 5)], dtypes="float32 int64", when="high <= 65536")
def randint_like(self: Tensor, high: int, **_: Any) -> Tensor:
    return randint_between(0, high, self.shape).to(self.dtype)
