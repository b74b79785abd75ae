"""Substitutes one row at a time."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, positive_definite

PRICE = rounding("The graph grows with the matrix, which may have up to 64 rows.", 1e-4)


def _examples(draw: Draw) -> Calls:
    flags = [{"upper": upper, "unitriangular": unit} for upper in (True, False) for unit in (False, True)]
    a = positive_definite(draw, 2, 3, 3)
    return [
        *((a, draw(3, 2), each) for each in flags),
        (a[0], draw(2, 4, 3), {"upper": True, "left": False}),
        (a[0, :1, :1], draw(1, 1), {"upper": False}),
    ]


@replaces("linalg_solve_triangular", examples=_examples, when="size(self, -1) <= 64")
def solve_triangular(self: Tensor, B: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False) -> Tensor:
    if not left:
        return solve_triangular(self.mT, B.mT, upper=not upper, unitriangular=unitriangular).mT
    n = self.shape[-1]
    rows = torch.arange(n).unsqueeze(-1)
    for k in reversed(range(n)) if upper else range(n):
        column = self[..., k : k + 1]
        solved = B[..., k : k + 1, :] if unitriangular else B[..., k : k + 1, :] / column[..., k : k + 1, :]
        B = torch.where(rows == k, solved, torch.where(rows < k if upper else rows > k, B - column * solved, B))
    return B
