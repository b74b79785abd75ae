"""Shifts the matrix until it is positive definite, and finds its singular values by Jacobi's method."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls
from recipes._shared import identity_matrix
from recipes.cdist import norm_of_rows
from recipes.singular_values import svdvals

PRICE = approximate(
    "The error is below 1e-4 of the matrix's norm. It gives no eigenvectors. The graph has hundreds to thousands"
    " of calls, for up to 16 rows.",
    1e-4,
)


def _examples(draw: Draw) -> Calls:
    return [(draw(3, 2, 2),), (draw(4, 4), "U"), (draw(1, 1),), (draw(7, 7),), (draw(16, 16) / 4,)]


@replaces("linalg_eigvalsh", examples=_examples, when="size(self, -1) <= 16")
def eigvalsh(self: Tensor, UPLO: str = "L") -> Tensor:
    n = self.shape[-1]
    is_lower = torch.arange(n).unsqueeze(-1) >= torch.arange(n)
    matrix = torch.where(is_lower, self, self.mT) if UPLO == "L" else torch.where(is_lower, self.mT, self)
    shift = norm_of_rows(matrix.flatten(-2), 2).unsqueeze(-1)
    return svdvals(matrix + shift.unsqueeze(-1) * identity_matrix(n)).flip(-1) - shift


@replaces("linalg_eigh", examples=_examples, unused=(1,), when="size(self, -1) <= 16")
def eigh_without_vectors(self: Tensor, UPLO: str = "L") -> tuple[Tensor, None]:
    return eigvalsh(self, UPLO), None
