"""Multiplies by a matrix of averaging weights, one dimension at a time."""

from collections.abc import Sequence

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding("The pooled dimensions must be static. One NaN or infinity spreads to its whole channel.")


def _examples(draw: Draw) -> Calls:
    return [(draw(draw.n, 2, 4, 7, 6), [3, 3, 4]), (draw(2, 3, 4, 4), [1, 5, 2]), (draw(1, 1, 1, 1, 1), [2, 1, 1])]


@replaces(
    "adaptive_avg_pool3d",
    examples=_examples,
    when="not dynamic([output_size, size(self, -1), size(self, -2), size(self, -3)])",
    dynamic=True,
)
def adaptive_avg_pool(self: Tensor, output_size: Sequence[int]) -> Tensor:
    for dim, count in enumerate(output_size, -len(output_size)):
        starts, ends = adaptive_windows(self.shape[dim], count)
        positions = torch.arange(self.shape[dim]).unsqueeze(-1)
        weights = ((positions >= starts) & (positions < ends)).float() / (ends - starts).float()
        self = (self.transpose(dim, -1) @ weights).transpose(dim, -1)
    return self


def adaptive_windows(n: int, count: int) -> tuple[Tensor, Tensor]:
    """Where each of `count` windows over `n` elements starts and ends."""
    scaled = torch.arange(count) * n
    return torch.div(scaled, count, rounding_mode="trunc"), torch.div(
        scaled + (n + count - 1), count, rounding_mode="trunc"
    )
