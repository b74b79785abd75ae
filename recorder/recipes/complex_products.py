"""Holds each complex number as a pair of real ones, and takes four real products."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes.complex_parts import from_parts, parts_of

PRICE = rounding(tolerance=1e-4)


@replaces(
    "matmul",
    examples=lambda draw: [(draw(2, 3, 4), draw(4, 2)), (draw(3), draw(3)), (draw(1, 1), draw(1))],
    dtypes="complex64",
)
def complex_matmul(self: Tensor, other: Tensor) -> Tensor:
    return complex_product(torch.matmul, self, other)


@replaces("mm", examples=lambda draw: [(draw(3, 4), draw(4, 2))], dtypes="complex64")
def complex_mm(self: Tensor, mat2: Tensor) -> Tensor:
    return complex_product(torch.matmul, self, mat2)


@replaces(
    "einsum",
    examples=lambda draw: [("bix,iox->box", [draw(2, 3, 4), draw(3, 2, 4)])],
    dtypes="complex64",
    when="len(tensors) == 2",
)
def complex_einsum(equation: str, tensors: Sequence[Tensor], *, path: None = None) -> Tensor:
    return complex_product(lambda one, other: torch.einsum(equation, one, other), tensors[0], tensors[1])


def complex_product(multiply: Callable[[Tensor, Tensor], Tensor], self: Tensor, other: Tensor) -> Tensor:
    (a, b), (c, d) = parts_of(self), parts_of(other)
    return from_parts(multiply(a, c) - multiply(b, d), multiply(a, d) + multiply(b, c))
