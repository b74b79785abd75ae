"""Multiplies by a matrix of ones and zeros that says which slice is added where."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding(
    "Time and memory grow with the number of slices times the number of indices."
    " One infinite or NaN value in the source spoils every slice."
)


def _examples(draw: Draw) -> Calls:
    return [
        (draw(4, draw.n), 0, draw.indices(4, 6), draw(6, draw.n)),
        (draw(2, 3, 4), -2, draw.indices(3, 5), draw(2, 5, 4), {"alpha": 2}),
    ]


@replaces("index_add", "index_add_", examples=_examples, when="rank(self) > 1 and rank(index) == 1", dynamic=True)
def index_add(self: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: float = 1) -> Tensor:
    hits = (index.unsqueeze(1) == torch.arange(self.shape[dim]).unsqueeze(0)).to(self.dtype)
    return self + (source.transpose(dim, -1) @ hits).transpose(dim, -1) * float(alpha)
