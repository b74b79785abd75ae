"""Applies one Householder reflection for each column, with the signs that LAPACK chooses."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, matrices
from recipes._shared import identity_matrix
from recipes.copysign import copysign

PRICE = rounding(
    "The graph grows with the matrix, which may have up to 32 columns. Q is built in full, as rows x rows.", 1e-4
)


def _examples(draw: Draw) -> Calls:
    return [*matrices(draw), (draw.between(-1, 1, 5, 3), "complete"), (torch.zeros(3, 3),), (-torch.eye(3),)]


@replaces("linalg_qr", examples=_examples, when="mode != 'r' and size(A, -1) <= 32 and size(A, -2) <= 1024")
def qr(A: Tensor, mode: str = "reduced") -> tuple[Tensor, Tensor]:
    m, n = A.shape[-2:]
    rows = torch.arange(m).unsqueeze(-1)
    both = torch.cat([A, identity_matrix(m).expand(*A.shape[:-2], m, m)], -1)  # becomes R beside the transpose of Q
    for k in range(min(m - 1, n)):
        first, tail = both[..., k : k + 1, k : k + 1], torch.where(rows > k, both[..., k : k + 1], 0.0)
        tail_square = (tail * tail).sum(-2, keepdim=True)
        head = first + copysign(torch.sqrt(first * first + tail_square), first)
        normal = torch.where(rows == k, head, tail)
        both = both - torch.where(tail_square == 0, 0.0, 2 / (head * head + tail_square)) * normal * (normal.mT @ both)
    kept = min(m, n) if mode == "reduced" else m
    return both[..., :kept, n:].mT, torch.where(rows <= torch.arange(n), both[..., :n], 0.0)[..., :kept, :]
