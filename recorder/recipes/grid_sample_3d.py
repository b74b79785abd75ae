"""Gathers the eight voxels around each point, and weighs them."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding()


def _examples(draw: Draw) -> Calls:
    volume, grid = draw(2, 2, 3, 4, 5), draw.between(-1.3, 1.3, 2, 2, 3, 2, 3)
    return [(volume, grid, 0, padding, corners) for padding in (1, 0) for corners in (False, True)]


@replaces(
    "grid_sampler",
    "grid_sampler_3d",
    examples=_examples,
    when="rank(input) == 5 and interpolation_mode == 0 and padding_mode < 2",
)
def grid_sample_3d(
    input: Tensor, grid: Tensor, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> Tensor:
    points = grid.reshape(grid.shape[0], 1, -1, 3)
    index, weight = torch.zeros_like(points[..., :1]), torch.ones_like(points[..., :1])
    for axis, n in zip((2, 1, 0), input.shape[2:], strict=True):
        at = (points[..., axis : axis + 1] + 1) * ((n - 1 if align_corners else n) / 2) - (0 if align_corners else 0.5)
        at = at.clamp(0, n - 1) if padding_mode == 1 else at
        neighbours = at.floor() + torch.arange(2.0)
        inside = neighbours.clamp(0, n - 1)
        share = (1 - (at - neighbours).abs()) * (inside == neighbours).float()
        index = (index.long().unsqueeze(-1) * n + inside.long().unsqueeze(-2)).flatten(-2)
        weight = (weight.unsqueeze(-1) * share.unsqueeze(-2)).flatten(-2)
    voxels = input.flatten(2).gather(2, index.flatten(2).expand(-1, input.shape[1], -1))
    return (voxels.unflatten(2, (-1, 8)) * weight).sum(-1).reshape(*input.shape[:2], *grid.shape[1:4])
