"""Sorts, and interpolates between the two nearest elements."""

import math
from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes.sort import sort

PRICE = rounding()
_LINEAR = "rank(self) > 0 and interpolation == 'linear'"


def _numbers(draw: Draw) -> Calls:
    with_nan = torch.tensor([[1, math.nan, 3, 2], [math.nan] * 4, [4, 3, 2, 1]])
    return [
        (draw(4, 6), 0.3, 1),
        (draw(3, 4), 0.5),
        (draw(3, 4), 1.0, None, True),
        (draw(1), 0.0),
        (with_nan, 0.4, -1, True),
    ]


def _tensors(draw: Draw) -> Calls:
    return [(x, draw.between(0, 1, *shape), *rest) for x, _, *rest in _numbers(draw) for shape in [(3,), ()]]


@replaces("quantile.scalar", examples=_numbers, when=_LINEAR)
def quantile(self: Tensor, q: float, dim: int | None = None, keepdim: bool = False, **_: Any) -> Tensor:
    return interpolated_ranks(self, torch.full((), q), dim, keepdim, skips_nan=False)


@replaces("quantile", examples=_tensors, when=_LINEAR)
def quantiles(self: Tensor, q: Tensor, dim: int | None = None, keepdim: bool = False, **_: Any) -> Tensor:
    return interpolated_ranks(self, q, dim, keepdim, skips_nan=False)


@replaces("nanquantile.scalar", examples=_numbers, when=_LINEAR)
def nanquantile(self: Tensor, q: float, dim: int | None = None, keepdim: bool = False, **_: Any) -> Tensor:
    return interpolated_ranks(self, torch.full((), q), dim, keepdim, skips_nan=True)


def interpolated_ranks(self: Tensor, q: Tensor, dim: int | None, keepdim: bool, skips_nan: bool) -> Tensor:
    rows = self.reshape(-1) if dim is None else self.movedim(dim, -1)
    last, nans = rows.shape[-1] - 1, (rows != rows).float().sum(-1, keepdim=True)
    ranks = q.reshape(-1) * (last - nans).clamp(min=0)
    ranks = ranks if skips_nan else torch.where(nans > 0, float(last), ranks)
    ordered = sort(rows)[0]
    below, above = ordered.gather(-1, ranks.floor().long()), ordered.gather(-1, ranks.ceil().long())
    result = (below + (ranks - ranks.floor()) * (above - below)).movedim(-1, 0)
    kept = [1 if dim is None or each == dim % self.dim() else n for each, n in enumerate(self.shape)]
    return result.reshape([*q.shape, *(kept if keepdim else rows.shape[:-1])])
