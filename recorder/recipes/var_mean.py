"""Computes the variance and the mean apart."""

import math
from collections.abc import Sequence

from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding()


def _corrected(draw: Draw) -> Calls:
    return [(draw(draw.n, 6), [1]), (draw(3, 4),), (draw(2, 3, 4), [0, -1], {"correction": 0, "keepdim": True})]


def _along(draw: Draw) -> Calls:
    return [(draw(draw.n, 6), [1]), (draw(2, 3, 4), [0, -1], False, True)]


@replaces("var_mean.correction", examples=_corrected, dynamic=True)
def var_mean(
    self: Tensor, dim: Sequence[int] | None = None, *, correction: float | None = None, keepdim: bool = False
) -> tuple[Tensor, Tensor]:
    dims = list(dim or range(self.dim()))
    deviations = self - self.mean(dims, keepdim=True)
    count = math.prod(self.shape[each] for each in dims) - (1 if correction is None else correction)
    return (deviations * deviations).sum(dims, keepdim) / count, self.mean(dims, keepdim)


@replaces("var_mean.dim", examples=_along, dynamic=True)
def var_mean_along(
    self: Tensor, dim: Sequence[int] | None, unbiased: bool = True, keepdim: bool = False
) -> tuple[Tensor, Tensor]:
    return var_mean(self, dim, correction=int(unbiased), keepdim=keepdim)


@replaces("std_mean.correction", examples=_corrected)
def std_mean(
    self: Tensor, dim: Sequence[int] | None = None, *, correction: float | None = None, keepdim: bool = False
) -> tuple[Tensor, Tensor]:
    variance, mean = var_mean(self, dim, correction=correction, keepdim=keepdim)
    return variance.sqrt(), mean


@replaces("std_mean.dim", examples=_along)
def std_mean_along(
    self: Tensor, dim: Sequence[int] | None, unbiased: bool = True, keepdim: bool = False
) -> tuple[Tensor, Tensor]:
    return std_mean(self, dim, correction=int(unbiased), keepdim=keepdim)
