"""Substitutes forward and then back."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, positive_definite
from recipes._shared import identity_matrix
from recipes.solve_triangular import solve_triangular

PRICE = rounding("The graph grows with the matrix, which may have up to 64 rows.", 1e-4)


def _factors(draw: Draw) -> Calls:
    return [
        (torch.linalg.cholesky(positive_definite(draw, 2, 2, 2)),),
        (torch.linalg.cholesky(positive_definite(draw, 7, 7)).mT, True),
    ]


@replaces(
    "cholesky_solve",
    examples=lambda draw: [(draw(factor.shape[-1], 3), factor, *rest) for factor, *rest in _factors(draw)],
    when="size(input2, -1) <= 64",
)
def cholesky_solve(self: Tensor, input2: Tensor, upper: bool = False) -> Tensor:
    lower = input2.mT if upper else input2
    return solve_triangular(lower.mT, solve_triangular(lower, self, upper=False), upper=True)


@replaces("cholesky_inverse", examples=_factors, when="size(self, -1) <= 64")
def cholesky_inverse(self: Tensor, upper: bool = False) -> Tensor:
    return cholesky_solve(identity_matrix(self.shape[-1]), self, upper)
