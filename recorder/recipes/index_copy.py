"""Picks, for each position along the dimension, either the old slice or the new one."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls

PRICE = exact("It rewrites the whole tensor, which for a long cache takes more time than writing one slice.")


def _examples(draw: Draw) -> Calls:
    return [
        (draw(draw.n, 2, 6, 4), 2, torch.tensor([4, 1]), draw(draw.n, 2, 2, 4)),
        (draw(5, 3), 0, torch.tensor([2]), draw(1, 3)),
        (draw(2, 4), -1, torch.tensor([3, 0, 1]), draw(2, 3)),
    ]


@replaces(
    "index_copy",
    "index_copy_",
    examples=_examples,
    dtypes="float32 float16",
    when="rank(self) > 0 and rank(index) == 1",
    dynamic=True,
)
def index_copy(self: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    hits = (torch.arange(self.shape[dim]).unsqueeze(1) == index.unsqueeze(0)).float()
    origin = (hits * torch.arange(index.shape[0]).float()).sum(1).long()
    along = [-1 if each == dim % self.dim() else 1 for each in range(self.dim())]
    return torch.where((hits.sum(1) > 0.5).view(along), source.index_select(dim % self.dim(), origin), self)
