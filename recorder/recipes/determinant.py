"""Multiplies the pivots of Gaussian elimination."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, squares
from recipes.lu_factor import lu_factor

PRICE = rounding("The graph grows with the matrix, which may have up to 32 rows.", 1e-4)


def _examples(draw: Draw) -> Calls:
    return [*squares(draw)[:-1], (torch.zeros(3, 3),), (-torch.eye(3),)]


@replaces("linalg_det", examples=_examples, when="size(A, -1) <= 32")
def linalg_det(A: Tensor) -> Tensor:
    return math.prod(signed_pivots(A).unbind(-1))


@replaces("det", examples=_examples, when="size(self, -1) <= 32")
def det(self: Tensor) -> Tensor:
    return linalg_det(self)


@replaces("linalg_slogdet", examples=_examples, when="size(A, -1) <= 32")
def linalg_slogdet(A: Tensor) -> tuple[Tensor, Tensor]:
    pivots = signed_pivots(A)
    return math.prod(pivots.sign().unbind(-1)), pivots.abs().log().sum(-1)


@replaces("slogdet", examples=_examples, when="size(self, -1) <= 32")
def slogdet(self: Tensor) -> tuple[Tensor, Tensor]:
    return linalg_slogdet(self)


@replaces("logdet", examples=_examples, when="size(self, -1) <= 32")
def logdet(self: Tensor) -> Tensor:
    sign, magnitude = linalg_slogdet(self)
    return torch.where(sign < 0, math.nan, magnitude)


def signed_pivots(A: Tensor) -> Tensor:
    """Negated where rows were swapped, so that their product is the determinant."""
    n = A.shape[-1]
    factors, swaps = lu_factor(A)
    diagonal = factors.flatten(-2)[..., :: n + 1]
    return torch.where(swaps.long() == torch.arange(1, n + 1), diagonal, -diagonal)
