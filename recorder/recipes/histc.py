"""Works out each element's bin, and adds one to it."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding("An element within rounding of an edge may land in the neighbouring bin.")


def _examples(draw: Draw) -> Calls:
    return [(draw(draw.n, 9), 4, -2, 2), (draw(50), 8), (draw(1), 3, 0, 1), (draw.between(0, 7, 40).round(), 8, 0, 7)]


@replaces("histc", examples=_examples, when="not dynamic(bins)", dynamic=True)
def histc(self: Tensor, bins: int = 100, min: float = 0, max: float = 0) -> Tensor:
    values = self.reshape(-1)
    low, high = torch.full((), float(min)), torch.full((), float(max))
    if min == max:
        is_flat = (values.amin(0) == values.amax(0)).float()
        low, high = values.amin(0) - is_flat, values.amax(0) + is_flat
    is_inside = (values >= low) & (values <= high)
    index = torch.where(is_inside, (values - low) * bins / (high - low), 0.0).long().clamp(max=bins - 1)
    return torch.zeros(bins).scatter_add(0, index, is_inside.float())
