"""Runs Gaussian elimination with partial pivoting, one column at a time."""

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import matrices, squares

PRICE = rounding("The graph grows with the matrix, which may have up to 32 rows. A singular one raises no error.", 1e-4)


@replaces(
    "linalg_lu_factor", examples=lambda draw: [*squares(draw), *matrices(draw)[:-1]], when="pivot and size(A, -2) <= 32"
)
def lu_factor(A: Tensor, *, pivot: bool = True) -> tuple[Tensor, Tensor]:
    rows, columns, pivots = torch.arange(A.shape[-2]), torch.arange(A.shape[-1]), []
    for k in range(min(A.shape[-2:])):
        pivots.append(A[..., k:, k].abs().argmax(-1, keepdim=True) + k)
        swap = torch.where(rows == k, pivots[-1], torch.where(rows == pivots[-1], k, rows))
        A = A.gather(-2, swap.unsqueeze(-1).expand(A.shape))
        head = A[..., k : k + 1, :]
        factors = A[..., k : k + 1] / torch.where(head[..., k : k + 1] == 0, 1.0, head[..., k : k + 1])
        updated = torch.where(columns == k, factors, A - factors * head)
        A = torch.where((rows > k).unsqueeze(-1) & (columns >= k), updated, A)
    return A, (torch.cat(pivots, -1) + 1).int()
