"""Takes the logarithm of torch.rand."""

from typing import Any

import torch
from torch import Tensor

from recipes import random, replaces

PRICE = random()


@replaces("exponential_", "exponential", examples=lambda draw: [(draw(4000), 2.0), (draw(4000),)])
def exponential(self: Tensor, lambd: float = 1, **_: Any) -> Tensor:
    return -torch.rand(self.shape).clamp(1e-30, 1 - 2**-24).log() / lambd
