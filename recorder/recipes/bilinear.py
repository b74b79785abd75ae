"""Applies the weight to the second input as a linear layer, and then takes the product with the first."""

import torch
from torch import Tensor

from recipes import replaces, rounding

PRICE = rounding("It holds outputs x first input's features for each sample.", 1e-4)


@replaces(
    "bilinear",
    examples=lambda draw: [
        (draw(draw.n, 3), draw(draw.n, 4), draw(2, 3, 4), draw(2)),
        (draw(2, 2, 1), draw(2, 2, 3), draw(4, 1, 3)),
    ],
    dynamic=True,
)
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    halfway = torch.nn.functional.linear(input2, weight.flatten(0, 1)).unflatten(-1, weight.shape[:2])
    result = (halfway * input1.unsqueeze(-2)).sum(-1)
    return result if bias is None else result + bias
