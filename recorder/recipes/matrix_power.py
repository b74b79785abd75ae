"""Inverts the matrix by Gaussian elimination, and raises that to the positive power."""

from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import square
from recipes.inverse import linalg_inv

PRICE = rounding("The graph grows with the matrix, which may have up to 32 rows. A singular one raises no error.", 1e-4)


@replaces(
    "linalg_matrix_power",
    "matrix_power",
    examples=lambda draw: [(square(draw, 2, 2, 2), -2), (square(draw, 5, 5), -3), (square(draw, 1, 1), -1)],
    when="n < 0 and size(self, -1) <= 32",
)
def negative_matrix_power(self: Tensor, n: int) -> Tensor:
    result = inverted = linalg_inv(self)
    for _ in range(-n - 1):
        result = result @ inverted
    return result
