"""Scatters into the flattened tensor, at the positions of the diagonal."""

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes.put import put

PRICE = exact()


@replaces(
    "diagonal_scatter",
    examples=lambda draw: [(draw(3, 3), draw(3)), (draw(2, 3, 4), draw(2, 3), 1, -2, -1), (draw(4, 2), draw(2), -1)],
)
def diagonal_scatter(self: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    return put(self, torch.arange(self.numel()).reshape(self.shape).diagonal(offset, dim1, dim2), src)
