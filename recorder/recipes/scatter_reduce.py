"""Uses scatter_add for sums and means, and otherwise compares every index with every position."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes._shared import positions_along

PRICE = rounding("For amax, amin and prod, memory grows with the product of the two sizes along dim.")


def _examples(draw: Draw) -> Calls:
    shapes = [((4, 3), 0, (6, 3), (6, 3)), ((3, 4), -1, (2, 5), (3, 6)), ((1,), 0, (1,), (1,))]
    reductions = ("sum", "mean", "amax", "amin", "prod") if draw.dtype.is_floating_point else ("sum", "amax", "amin")
    return [
        (draw(*own), dim, draw.indices(own[dim], *index), draw(*source), reduce, {"include_self": include})
        for own, dim, index, source in shapes
        for reduce in reductions
        for include in (False, True)
    ]


@replaces(
    "scatter_reduce.two",
    "scatter_reduce_.two",
    examples=_examples,
    dtypes="float32 int64",
    when="rank(self) > 0 and (dtype(self) == 'float32' or reduce in ['sum', 'amax', 'amin'])",
)
def scatter_reduce(
    self: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    dim %= self.dim()
    src, zeros = src[tuple(slice(n) for n in index.shape)], torch.zeros_like(self)
    counts = zeros.scatter_add(dim, index, torch.ones_like(src))
    if reduce in ("sum", "mean"):
        result = (self if include_self else zeros).scatter_add(dim, index, src)
        result = result / (counts + int(include_self)) if reduce == "mean" else result
        return torch.where(counts > 0, result, self)
    largest = math.inf if self.is_floating_point() else 2**63 - 1
    neutral = {"prod": 1, "amax": -largest, "amin": largest}[reduce]
    padding = [
        n
        for each in reversed(range(self.dim()))
        for n in (0, 0 if each == dim else self.shape[each] - index.shape[each])
    ]
    index, src = (torch.constant_pad_nd(each, padding, -1).unsqueeze(dim) for each in (index, src))
    spread = torch.where(index == positions_along(self, dim).unsqueeze(-1), src, neutral)
    spread = torch.cat([spread, self.unsqueeze(dim + 1)], dim + 1) if include_self else spread
    return torch.where(counts > 0, getattr(spread, reduce)(dim + 1), self)
