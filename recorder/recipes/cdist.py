"""Takes the norm of the difference of every pair of rows."""

import math

from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding("It holds all differences at once: rows x rows x features.", 1e-4)


def _examples(draw: Draw) -> Calls:
    return [
        (draw(draw.n, 3), draw(6, 3)),
        *((draw(2, 4, 3), draw(1, 5, 3), p) for p in (0.0, 0.5, 1.0, 3.0, math.inf)),
        (draw(1, 1), draw(1, 1)),
    ]


@replaces("cdist", examples=_examples, dynamic=True)
def cdist(x1: Tensor, x2: Tensor, p: float = 2.0, compute_mode: int | None = None) -> Tensor:
    return norm_of_rows(x1.unsqueeze(-2) - x2.unsqueeze(-3), p)


def norm_of_rows(rows: Tensor, p: float) -> Tensor:
    if p == 0:
        return (rows != 0).float().sum(-1)
    if abs(p) == math.inf:
        return rows.abs().amax(-1) if p > 0 else rows.abs().amin(-1)
    if p == 2:
        return (rows * rows).sum(-1).sqrt()
    return rows.abs().sum(-1) if p == 1 else rows.abs().pow(p).sum(-1).pow(1 / p)
