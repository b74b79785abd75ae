"""Runs Gaussian elimination on the matrix with the right-hand sides beside it."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, square
from recipes.lu_factor import lu_factor
from recipes.solve_triangular import solve_triangular

PRICE = rounding("The graph grows with the matrix, which may have up to 32 rows. A singular one raises no error.", 1e-4)


def _examples(draw: Draw) -> Calls:
    a = square(draw, 2, 2, 2)
    return [
        (a, draw(2, 2, 3)),
        (a, draw(2)),
        (a, draw(2, 2)),
        (square(draw, 9, 9), draw(3, 9, 1)),
        (square(draw, 1, 1), draw(1)),
    ]


@replaces("linalg_solve", examples=_examples, when="left and size(A, -1) <= 32")
def solve(A: Tensor, B: Tensor, *, left: bool = True) -> Tensor:
    if B.dim() == 1 or B.shape == A.shape[:-1]:
        return solve_for_columns(A, B.unsqueeze(-1)).squeeze(-1)
    return solve_for_columns(A, B)


def solve_for_columns(A: Tensor, B: Tensor) -> Tensor:
    n, batch = A.shape[-1], torch.broadcast_shapes(A.shape[:-2], B.shape[:-2])
    reduced = lu_factor(torch.cat([A.expand(*batch, -1, -1), B.expand(*batch, -1, -1)], -1))[0]
    return solve_triangular(reduced[..., :n], reduced[..., n:], upper=True)
