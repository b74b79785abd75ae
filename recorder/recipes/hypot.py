"""Takes the root of the sum of squares, scaled by the larger operand so that nothing overflows."""

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import binary

PRICE = rounding()


@replaces("hypot", examples=lambda draw: [*binary(draw), (1e30 * draw(9), 1e30 * draw(9))], dynamic=True)
def hypot(self: Tensor, other: Tensor) -> Tensor:
    larger, smaller = torch.maximum(self.abs(), other.abs()), torch.minimum(self.abs(), other.abs())
    ratio = torch.where(larger == smaller, 1.0, smaller / larger)
    return larger * torch.sqrt(1 + ratio * ratio)
