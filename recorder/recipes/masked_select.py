"""Indexes the flattened tensor with the mask."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls

PRICE = exact("The size of the result still depends on data.")


def _examples(draw: Draw) -> Calls:
    return [(draw(4, 5), draw.mask(4, 5)), (draw(3, 9), draw.mask(9)), (draw(1), draw.mask(12))]


@replaces("masked_select", examples=_examples, dtypes="float32 int64")
def masked_select(self: Tensor, mask: Tensor) -> Tensor:
    self, mask = torch.broadcast_tensors(self, mask)
    return self.reshape(-1)[mask.reshape(-1)]
