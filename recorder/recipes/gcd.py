"""Runs Euclid's algorithm for a fixed number of steps."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls, binary

PRICE = exact("It takes 46 steps, which is enough only while the smaller operand is below 2^31.")


def _examples(draw: Draw) -> Calls:
    return [*binary(draw), (torch.tensor([1134903170, 2**40]), torch.tensor([1836311903, 1836311903]))]


@replaces("gcd", examples=_examples, dtypes="int64")
def gcd(self: Tensor, other: Tensor) -> Tensor:
    a, b = self.abs(), other.abs()
    for _ in range(46):
        a, b = torch.where(b == 0, a, b), torch.remainder(a, b.clamp(min=1))
    return a
