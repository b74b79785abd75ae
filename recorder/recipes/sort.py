"""Sorts with topk, then puts equal elements in their original order with a second topk."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls, along_dims

PRICE = exact("It sorts twice, along a static dimension. Equal elements come in the order of stable=True.")
_STATIC = "rank(self) > 0 and not dynamic(size(self, dim))"


def _examples(draw: Draw) -> Calls:
    """Without stable=True, PyTorch's order of equal elements is only predictable in short rows."""
    return [*along_dims(draw)[:-1], (draw(4, 7), -1, True), (draw(9, 2), 0, True), (draw(3, 4),)]


def _by_name(draw: Draw) -> Calls:
    return [
        (x, {"stable": True} | dict(zip(("dim", "descending"), rest, strict=False)))
        for x, *rest in [*_examples(draw), (draw(70),)]
    ]


@replaces("sort", examples=_examples, dtypes="float32 int64", when=_STATIC, dynamic=True, non_finite=True)
def sort(self: Tensor, dim: int = -1, descending: bool = False) -> tuple[Tensor, Tensor]:
    order = argsort(self, dim, descending)
    return self.gather(dim, order), order


@replaces("argsort", examples=_examples, dtypes="float32 int64", when=_STATIC, dynamic=True, non_finite=True)
def argsort(self: Tensor, dim: int = -1, descending: bool = False) -> Tensor:
    n = self.shape[dim]
    if n == 1:
        return torch.zeros_like(self, dtype=torch.int64)
    is_nan = self != self
    values, order = (torch.where(is_nan, math.inf, self) if self.is_floating_point() else self).topk(n, dim, descending)
    changes = (values.narrow(dim, 1, n - 1) != values.narrow(dim, 0, n - 1)).long()
    ranks = torch.cat([torch.zeros_like(order.narrow(dim, 0, 1)), changes.cumsum(dim)], dim)
    ranks = ranks + is_nan.long().gather(dim, order) * (-n if descending else n)  # NaN is the largest value
    return order.gather(dim, (ranks * n + order).topk(n, dim, largest=False).indices)


@replaces("sort.stable", examples=_by_name, dtypes="float32 int64", when=_STATIC, non_finite=True)
def stable_sort(self: Tensor, *, stable: bool | None, dim: int = -1, descending: bool = False) -> tuple[Tensor, Tensor]:
    return sort(self, dim, descending)


@replaces("argsort.stable", examples=_by_name, dtypes="float32 int64", when=_STATIC, non_finite=True)
def stable_argsort(self: Tensor, *, stable: bool, dim: int = -1, descending: bool = False) -> Tensor:
    return argsort(self, dim, descending)


@replaces("msort", examples=lambda draw: [(draw(6, 3),), (draw(1),)], when="rank(self) > 0", non_finite=True)
def msort(self: Tensor) -> Tensor:
    return sort(self, 0)[0]
