"""Runs a binary search on all values at once."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls
from recipes._shared import halved

PRICE = exact("It makes log2(n) passes for n boundaries, whose number must be static.")


def _examples(draw: Draw) -> Calls:
    edges = draw(6).sort().values
    return [
        (edges, draw(draw.n, 4)),
        (edges, draw(9), {"right": True}),
        (draw(3, 8).sort().values, draw(3, 5), {"side": "right"}),
        (draw(1), draw(4), {"out_int32": True}),
        (draw(9), draw(20)),
        (edges, draw()),
    ]


@replaces(
    "searchsorted.Tensor",
    examples=_examples,
    dtypes="float32 int64",
    when="not dynamic(sorted_sequence) and sorter == None",
    dynamic=True,
)
def searchsorted(
    sorted_sequence: Tensor,
    self: Tensor,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: None = None,
) -> Tensor:
    n = sorted_sequence.shape[-1]
    values = self.reshape(-1) if sorted_sequence.dim() == 1 else self
    low = torch.zeros_like(values, dtype=torch.int64)
    high = low + n
    for _ in range(n.bit_length()):
        middle = halved(low + high)
        boundary = sorted_sequence.gather(-1, middle.clamp(max=n - 1))
        stops = (boundary > values if right or side == "right" else boundary >= values) | (low == high)
        low, high = torch.where(stops, low, middle + 1), torch.where(stops, middle, high)
    return (low.int() if out_int32 else low).reshape(self.shape)
