"""Takes a running product of the values."""

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes.cumprod import cumprod

PRICE = rounding()


@replaces("linalg_vander", examples=lambda draw: [(draw(4),), (draw(2, 3), {"N": 5})])
def linalg_vander(x: Tensor, *, N: int | None = None) -> Tensor:
    return cumprod(torch.where(torch.arange(N or x.shape[-1]) == 0, 1.0, x.unsqueeze(-1)), -1)


@replaces("vander", examples=lambda draw: [(draw(4),), (draw(3), 5, True), (draw(1),)], when="N != 0")
def vander(x: Tensor, N: int | None = None, increasing: bool = False) -> Tensor:
    return linalg_vander(x, N=N) if increasing else linalg_vander(x, N=N).flip(-1)
