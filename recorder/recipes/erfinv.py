"""Evaluates a fitted polynomial in log(1 - x^2)."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls, unary_between
from recipes._shared import polynomial

PRICE = approximate("The relative error is below 5e-5.")


def _examples(draw: Draw) -> Calls:
    return [*unary_between((-1, 1), (0.999, 1))(draw), (torch.tensor([-1.0, 0, 1, 2]),)]


@replaces("erfinv", "erfinv_", "special_erfinv", examples=_examples, dynamic=True)
def erfinv(self: Tensor) -> Tensor:
    return self * erfinv_ratio((1 - self) * (1 + self))


def erfinv_ratio(rest: Tensor) -> Tensor:
    """erfinv(x) / x, given 1 - x^2."""
    high = [-0.014208991, -0.016672748, 0.053020689, 0.064504719, -0.07683227, -0.11269696]
    low = [0.041532019, 0.12301725, 0.06013438, -0.10237759, -0.32645725, 0.75014427]
    root = torch.sqrt(4 - rest.log())
    return torch.where(rest == 0, math.inf, root * polynomial(5 / root - 1.5, high + low))
