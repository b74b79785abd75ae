"""Tests for a negative value, and for a negative zero by the sign of its reciprocal."""

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes._examples import unary

PRICE = exact("A NaN counts as positive.")


@replaces("signbit", examples=unary, dynamic=True)
def signbit(self: Tensor) -> Tensor:
    return (self < 0) | (torch.ones_like(self) / self < 0)
