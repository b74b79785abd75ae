"""Rotates pairs of rows until all are orthogonal (Jacobi's method), and takes their lengths."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls, matrices
from recipes.cdist import norm_of_rows

PRICE = approximate(
    "The error is below 1e-4 of the largest value. The graph has hundreds to thousands of calls, and the shorter"
    " side may be up to 16.",
    1e-4,
)


def _examples(draw: Draw) -> Calls:
    return [(draw(2, 4, 3),), *matrices(draw), (torch.ones(4, 4),), (torch.eye(5),)]


@replaces("linalg_svdvals", examples=_examples, when="min([size(A, -1), size(A, -2)]) <= 16")
def svdvals(A: Tensor, *, driver: None = None) -> Tensor:
    rows = A if A.shape[-2] <= A.shape[-1] else A.mT
    return norm_of_rows(orthogonalized(rows, rows.shape[-1]), 2).topk(rows.shape[-2]).values


@replaces("linalg_svd", examples=matrices, unused=(0, 2), when="min([size(A, -1), size(A, -2)]) <= 16")
def svd_without_vectors(A: Tensor, full_matrices: bool = True, *, driver: None = None) -> tuple[None, Tensor, None]:
    return None, svdvals(A), None


def orthogonalized(rows: Tensor, width: int) -> Tensor:
    """The rows, rotated so that their first `width` columns are orthogonal. Further columns turn with them."""
    n = rows.shape[-2]
    half = (n + 1) // 2
    rows = torch.constant_pad_nd(rows, [0, 0, 0, n % 2])
    # As in a round-robin tournament, all rows but the first move on by one seat after each round.
    seats = torch.arange(2 * half)
    moves = torch.where(seats < half, seats - 1, torch.where(seats == 2 * half - 1, half - 1, seats + 1))
    moves = torch.where(seats == 0, 0, torch.where(seats == 1, half, moves))
    for _ in range((2 * half - 1) * (2 if n <= 2 else n.bit_length() + 3)):
        top, bottom = rows[..., :half, :], rows[..., half:, :]
        x, y = top[..., :width], bottom[..., :width]
        overlap = (x * y).sum(-1, keepdim=True)
        angle = torch.where(overlap == 0, 0.0, torch.atan(2 * overlap / (x * x - y * y).sum(-1, keepdim=True)) / 2)
        cos, sin = angle.cos(), angle.sin()
        rows = torch.cat([cos * top + sin * bottom, cos * bottom - sin * top], -2).index_select(-2, moves)
    return rows[..., :n, :]
