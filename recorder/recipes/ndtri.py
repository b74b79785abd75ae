"""Evaluates a fitted polynomial in log(4p(1 - p))."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls, unary_between
from recipes.erfinv import erfinv_ratio

PRICE = approximate("The relative error is below 5e-5.")


def _examples(draw: Draw) -> Calls:
    return [*unary_between((0, 1), (0, 1e-6), (0, 1e-30))(draw), (torch.tensor([-1.0, 0, 0.5, 1]),)]


@replaces("special_ndtri", examples=_examples, dynamic=True)
def ndtri(self: Tensor) -> Tensor:
    return math.sqrt(2) * (2 * self - 1) * erfinv_ratio(4 * self * (1 - self))
