"""Compares each index with every class."""

import torch
from torch import Tensor

from recipes import exact, replaces

PRICE = exact("An index that is out of range gives a row of zeros, where PyTorch raises an error.")


@replaces(
    "one_hot",
    examples=lambda draw: [(draw.indices(4, draw.n, 3), 4), (draw.indices(2, 5), 3)],
    dtypes="int64",
    when="num_classes > 0",
    dynamic=True,
)
def one_hot(self: Tensor, num_classes: int = -1) -> Tensor:
    return (self.unsqueeze(-1) == torch.arange(num_classes)).long()
