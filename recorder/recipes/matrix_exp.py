"""Halves the matrix until it is small, adds the Taylor series, and squares the sum as often."""

import torch
from torch import Tensor

from recipes import approximate, replaces
from recipes._shared import identity_matrix
from recipes.exp2 import exp2

PRICE = approximate(
    "It takes 20 matrix products, and holds for norms up to 4,096. The error grows with the norm.", 2e-4
)


@replaces(
    "linalg_matrix_exp",
    "matrix_exp",
    examples=lambda draw: [
        (draw(2, 3, 3) / 2,),
        (draw(1, 1),),
        (draw(8, 8) / 4,),
        (torch.tensor([[0.0, 50], [-50, 0]]),),
    ],
)
def matrix_exp(self: Tensor) -> Tensor:
    norm = self.abs().sum(-2, keepdim=True).amax(-1, keepdim=True)
    halvings = norm.clamp(min=1).log2().ceil().clamp(max=12)
    small, total = self * exp2(-halvings), identity_matrix(self.shape[-1])
    result = total + small / 9
    for k in range(8, 0, -1):
        result = total + small @ result / k
    for k in range(12):
        result = torch.where(halvings > k, result @ result, result)
    return result
