"""Runs a binary search on all values at once."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls
from recipes.searchsorted import searchsorted

PRICE = exact("It makes log2(n) passes for n boundaries, whose number must be static.")


def _examples(draw: Draw) -> Calls:
    edges = draw(6).sort().values
    return [
        (draw(draw.n, 4), edges),
        (draw(9), edges, {"right": True}),
        (draw(4), draw(1), {"out_int32": True}),
        (draw(20), draw(9)),
        (draw(9, dtype=torch.int64), edges),
    ]


@replaces("bucketize.Tensor", examples=_examples, dtypes="float32 int64", when="not dynamic(boundaries)", dynamic=True)
def bucketize(self: Tensor, boundaries: Tensor, *, out_int32: bool = False, right: bool = False) -> Tensor:
    return searchsorted(boundaries, self, out_int32=out_int32, right=right)
