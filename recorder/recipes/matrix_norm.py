"""Finds the singular values by Jacobi's method."""

from collections.abc import Sequence

from torch import Tensor

from recipes import approximate, replaces
from recipes.singular_values import svdvals

PRICE = approximate(
    "The error is below 1e-4 of the largest singular value. The graph has hundreds to thousands of calls, and the"
    " shorter side may be up to 16.",
    1e-4,
)
_SMALL = "dim == [-2, -1] and min([size(self, -1), size(self, -2)]) <= 16"


@replaces(
    "linalg_matrix_norm",
    examples=lambda draw: [(draw(2, 3, 2), 2), (draw(2, 4), -2, [-2, -1], True), (draw(5, 5), 2)],
    when=f"ord in [2, -2] and {_SMALL}",
)
def spectral_norm(
    self: Tensor, ord: float, dim: Sequence[int] = (-2, -1), keepdim: bool = False, *, dtype: None = None
) -> Tensor:
    norm = svdvals(self)[..., 0 if ord > 0 else -1]
    return norm[..., None, None] if keepdim else norm


@replaces(
    "linalg_matrix_norm.str_ord",
    examples=lambda draw: [(draw(2, 3, 2), "nuc"), (draw(5, 4), "nuc", [-2, -1], True)],
    when=f"ord == 'nuc' and {_SMALL}",
)
def nuclear_norm(
    self: Tensor, ord: str = "fro", dim: Sequence[int] = (-2, -1), keepdim: bool = False, *, dtype: None = None
) -> Tensor:
    norm = svdvals(self).sum(-1)
    return norm[..., None, None] if keepdim else norm
