"""Scatters into the flattened tensor."""

import torch
from torch import Tensor

from recipes import replaces, rounding

PRICE = rounding()


@replaces(
    "put",
    "put_",
    examples=lambda draw: [
        (draw(3, 4), torch.tensor([0, -1, 5]), draw(3)),
        (draw(4), draw.indices(4, 2, 3), draw(2, 3), True),
    ],
)
def put(self: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    index = torch.where(index < 0, index + self.numel(), index).reshape(-1)
    scatter = torch.scatter_add if accumulate else torch.scatter
    return scatter(self.reshape(-1), 0, index, source.reshape(-1)).reshape(self.shape)
