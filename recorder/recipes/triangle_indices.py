"""Lists the positions of a triangular mask."""

from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls
from recipes.nonzero_static import nonzero_static

PRICE = exact("Memory grows with the size of the whole matrix.")


def _examples(draw: Draw) -> Calls:
    return [(4, 4), (3, 5, 1), (5, 3, -1), (1, 1)]


@replaces("tril_indices", examples=_examples, when="offset + row > 0")
def tril_indices(row: int, col: int, offset: int = 0, **_: Any) -> Tensor:
    count = sum(min(max(each + offset + 1, 0), col) for each in range(row))
    return nonzero_static(torch.arange(col) - torch.arange(row).unsqueeze(-1) <= offset, size=count).t()


@replaces("triu_indices", examples=_examples, when="offset < col")
def triu_indices(row: int, col: int, offset: int = 0, **_: Any) -> Tensor:
    count = sum(col - min(max(each + offset, 0), col) for each in range(row))
    return nonzero_static(torch.arange(col) - torch.arange(row).unsqueeze(-1) >= offset, size=count).t()
