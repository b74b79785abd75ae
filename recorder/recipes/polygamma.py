"""Uses the Hurwitz zeta function, reflected for negative arguments."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls
from recipes.zeta import hurwitz_sum

PRICE = approximate("The error is below 5e-4.", 5e-4)


def _examples(draw: Draw) -> Calls:
    return [
        (2, draw.between(-4, 9, 4, 30)),
        (1, draw.between(-4, 90, 60)),
        (3, draw.between(-2, 3, 60)),
        (6, draw.between(0, 3)),
    ]


@replaces("polygamma", "special_polygamma", examples=_examples, when="n >= 1")
def polygamma(n: int, self: Tensor) -> Tensor:
    fraction = self - self.floor()
    at = torch.stack([torch.where(self < 0, fraction, self), self.floor() + 1 - self, 1 - self.clamp(max=0)])
    sums = hurwitz_sum(torch.full((), n + 1.0), at)
    negative_terms = torch.where(self < 0, sums[1] - sums[2], 0.0)
    return ((-1.0) ** (n + 1) * sums[0] + negative_terms) * float(math.factorial(n))
