"""Uses leaky_relu with the mean slope, which is what rrelu computes outside training."""

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import unary

PRICE = rounding()


@replaces(
    "rrelu", "rrelu_", examples=lambda draw: [*unary(draw), (draw(9), 0.1, 0.5)], when="not training", dynamic=True
)
def rrelu(
    self: Tensor, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = False, generator: None = None
) -> Tensor:
    return torch.nn.functional.leaky_relu(self, (lower + upper) / 2)
