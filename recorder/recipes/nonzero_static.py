"""Numbers the elements that are not zero with a running count, and scatters their positions by it."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls
from recipes._shared import positions_along

PRICE = exact()


def _examples(draw: Draw) -> Calls:
    return [(draw(3, 4), {"size": 7}), (draw(5), {"size": 9, "fill_value": 0}), (draw(2, 1, 3), {"size": 1})]


@replaces("nonzero_static", examples=_examples, dtypes="float32 bool", when="rank(self) > 0")
def nonzero_static(self: Tensor, *, size: int, fill_value: int = -1) -> Tensor:
    is_set = self.reshape(-1).float() != 0
    slots = torch.where(is_set, is_set.long().cumsum(0) - 1, size).clamp(max=size)  # the last slot takes the rest
    columns = []
    for dim in range(self.dim()):
        coordinates = positions_along(self, dim).expand(self.shape).reshape(-1)
        columns.append(torch.full((size + 1,), fill_value).scatter(0, slots, coordinates)[:size])
    return torch.stack(columns, 1)
