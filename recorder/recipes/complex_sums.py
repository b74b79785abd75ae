"""Holds each complex number as a pair of real ones, and adds each part by itself."""

from collections.abc import Sequence

from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes.complex_parts import from_parts, parts_of

PRICE = rounding()


def _along(draw: Draw) -> Calls:
    return [(draw(3, 4), [-1]), (draw(2, 3, 4), [0, 2], True)]


@replaces("sum.dim_IntList", examples=_along, dtypes="complex64")
def complex_sum_along(self: Tensor, dim: Sequence[int] | None, keepdim: bool = False, *, dtype: None = None) -> Tensor:
    return from_parts(*(part.sum(dim, keepdim) for part in parts_of(self)))


@replaces("mean.dim", examples=_along, dtypes="complex64")
def complex_mean_along(self: Tensor, dim: Sequence[int] | None, keepdim: bool = False, *, dtype: None = None) -> Tensor:
    return from_parts(*(part.mean(dim, keepdim) for part in parts_of(self)))


@replaces("sum", examples=lambda draw: [(draw(3, 4),)], dtypes="complex64")
def complex_sum(self: Tensor, *, dtype: None = None) -> Tensor:
    return from_parts(*(part.sum() for part in parts_of(self)))


@replaces("mean", examples=lambda draw: [(draw(3, 4),)], dtypes="complex64")
def complex_mean(self: Tensor, *, dtype: None = None) -> Tensor:
    return from_parts(*(part.mean() for part in parts_of(self)))


@replaces("cumsum", examples=lambda draw: [(draw(3, 4), -1), (draw(3, 4), 0)], dtypes="complex64")
def complex_cumsum(self: Tensor, dim: int, *, dtype: None = None) -> Tensor:
    return from_parts(*(part.cumsum(dim) for part in parts_of(self)))
