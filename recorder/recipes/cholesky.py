"""Works out the factor one column at a time."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, positive_definite

PRICE = rounding(
    "The graph grows with the matrix, which may have up to 64 rows. One that is not positive definite gives NaN,"
    " not an error.",
    1e-4,
)


def _examples(draw: Draw) -> Calls:
    return [
        (positive_definite(draw, 2, 3, 3),),
        (positive_definite(draw, 9, 9), {"upper": True}),
        (positive_definite(draw, 1, 1),),
    ]


@replaces("linalg_cholesky", examples=_examples, when="size(self, -1) <= 64")
def cholesky(self: Tensor, *, upper: bool = False) -> Tensor:
    rest, rows, columns = self.mT if upper else self, torch.arange(self.shape[-1]).unsqueeze(-1), []
    for k in range(self.shape[-1]):
        columns.append(torch.where(rows >= k, rest[..., k : k + 1] / rest[..., k : k + 1, k : k + 1].sqrt(), 0.0))
        rest = rest - columns[-1] * columns[-1].mT
    return torch.cat(columns, -1).mT if upper else torch.cat(columns, -1)


@replaces("linalg_cholesky_ex", examples=_examples, unused=(1,), when="size(self, -1) <= 64")
def cholesky_ex(self: Tensor, *, upper: bool = False, check_errors: bool = False) -> tuple[Tensor, None]:
    return cholesky(self, upper=upper), None
