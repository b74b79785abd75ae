"""Solves for the identity matrix by Gaussian elimination."""

from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import squares
from recipes._shared import identity_matrix
from recipes.solve import solve_for_columns

PRICE = rounding("The graph grows with the matrix, which may have up to 32 rows. A singular one raises no error.", 1e-4)


@replaces("linalg_inv", examples=squares, when="size(A, -1) <= 32")
def linalg_inv(A: Tensor) -> Tensor:
    return solve_for_columns(A, identity_matrix(A.shape[-1]))


@replaces("inverse", examples=squares, when="size(self, -1) <= 32")
def inverse(self: Tensor) -> Tensor:
    return linalg_inv(self)


@replaces("linalg_inv_ex", examples=squares, unused=(1,), when="size(A, -1) <= 32")
def linalg_inv_ex(A: Tensor, *, check_errors: bool = False) -> tuple[Tensor, None]:
    return linalg_inv(A), None
