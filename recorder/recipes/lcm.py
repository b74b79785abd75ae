"""Divides the product by the greatest common divisor, which Euclid's algorithm finds."""

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes._examples import binary
from recipes.gcd import gcd

PRICE = exact("It takes 46 steps, and holds for operands below 2^24.")


@replaces("lcm", examples=binary, dtypes="int64")
def lcm(self: Tensor, other: Tensor) -> Tensor:
    return (torch.div(self, gcd(self, other).clamp(min=1), rounding_mode="trunc") * other).abs()
