"""Gathers each window's elements and takes their maximum, one dimension at a time."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls
from recipes.adaptive_avg_pool import adaptive_windows

PRICE = exact("The pooled dimensions must be static.")


def _lines(draw: Draw) -> Calls:
    return [(draw(draw.n, 2, 7), [3]), (draw(2, 4), [1]), (draw(1, 1, 2), [5])]


def _planes(draw: Draw) -> Calls:
    return [(draw(draw.n, 2, 7, 6), [3, 4]), (draw(2, 8, 8), [2, 1]), (draw(1, 1, 1, 2), [2, 5])]


def _volumes(draw: Draw) -> Calls:
    return [(draw(2, 2, 4, 7, 6), [3, 3, 4]), (draw(2, 3, 4, 4), [1, 5, 2])]


@replaces("adaptive_max_pool1d", examples=_lines, when="not dynamic([output_size, size(self, -1)])", dynamic=True)
def adaptive_max_pool1d(self: Tensor, output_size: Sequence[int]) -> tuple[Tensor, Tensor]:
    return adaptive_max_pool(self, output_size)


@replaces(
    "adaptive_max_pool2d",
    examples=_planes,
    when="not dynamic([output_size, size(self, -1), size(self, -2)])",
    dynamic=True,
)
def adaptive_max_pool2d(self: Tensor, output_size: Sequence[int]) -> tuple[Tensor, Tensor]:
    return adaptive_max_pool(self, output_size)


@replaces("adaptive_max_pool3d", examples=_volumes)
def adaptive_max_pool(self: Tensor, output_size: Sequence[int]) -> tuple[Tensor, Tensor]:
    shape = self.shape[-len(output_size) :]
    indices = torch.arange(math.prod(shape)).reshape(shape).expand(self.shape)
    for dim in range(self.dim() - 1, self.dim() - 1 - len(shape), -1):
        n, count = self.shape[dim], output_size[dim - self.dim()]
        starts, ends = adaptive_windows(n, count)
        longest = max(-(-(each + 1) * n // count) - each * n // count for each in range(count))
        # A shorter window repeats its last element.
        members = torch.minimum(starts.unsqueeze(-1) + torch.arange(longest), ends.unsqueeze(-1) - 1).reshape(-1)
        self, indices = (each.index_select(dim, members).unflatten(dim, (count, longest)) for each in (self, indices))
        best = self.argmax(dim + 1, keepdim=True)
        self, indices = self.amax(dim + 1), indices.gather(dim + 1, best).squeeze(dim + 1)
    return self, indices
