"""Holds each complex number as a pair of real ones, and writes the arithmetic out."""

from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, unary
from recipes.complex_parts import from_parts, parts_of

PRICE = rounding()


def _operands(draw: Draw) -> Calls:
    real = draw(3, dtype=torch.float32)
    return [
        (draw(draw.n, 3), draw(draw.n, 3)),
        (draw(3, 1), draw(4)),
        (draw(2, 3), real),
        (real, draw(3)),
        (draw(3), 2.5),
        (draw(3), 1 - 2j),
        (real, 1j),
    ]


def _divisions(draw: Draw) -> Calls:
    return [(one, other + 0.3 if isinstance(other, Tensor) else other) for one, other in _operands(draw)]


@replaces("add.Tensor", examples=_operands, dtypes="complex64", when="alpha == 1", dynamic=True)
def complex_add(self: Tensor, other: Any, *, alpha: float = 1) -> Tensor:
    (a, b), (c, d) = parts_of(self), parts_of(other)
    return from_parts(a + c, b + d)


@replaces("sub.Tensor", examples=_operands, dtypes="complex64", when="alpha == 1")
def complex_sub(self: Tensor, other: Any, *, alpha: float = 1) -> Tensor:
    (a, b), (c, d) = parts_of(self), parts_of(other)
    return from_parts(a - c, b - d)


@replaces("mul.Tensor", examples=_operands, dtypes="complex64", dynamic=True)
def complex_mul(self: Tensor, other: Any) -> Tensor:
    (a, b), (c, d) = parts_of(self), parts_of(other)
    return from_parts(a * c - b * d, a * d + b * c)


@replaces("div.Tensor", examples=_divisions, dtypes="complex64")
def complex_div(self: Tensor, other: Any) -> Tensor:
    (a, b), (c, d) = parts_of(self), parts_of(other)
    square = c * c + d * d
    return from_parts((a * c + b * d) / square, (b * c - a * d) / square)


@replaces("neg", examples=unary, dtypes="complex64")
def complex_neg(self: Tensor) -> Tensor:
    return torch.view_as_complex(-torch.view_as_real(self))


@replaces("reciprocal", examples=lambda draw: [(draw(3, 4) + 0.3,)], dtypes="complex64")
def complex_reciprocal(self: Tensor) -> Tensor:
    return complex_div(1.0, self)


@replaces(
    "pow.Tensor_Scalar",
    examples=lambda draw: [(draw(3, 4), 2), (draw(3), 3)],
    dtypes="complex64",
    when="exponent in [2, 3, 4]",
)
def complex_power(self: Tensor, exponent: float) -> Tensor:
    return complex_mul(self, self if exponent == 2 else complex_power(self, exponent - 1))
