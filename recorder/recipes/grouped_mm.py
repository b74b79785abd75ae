"""Multiplies all rows by every group's matrix, and keeps each row's own product."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding("The work grows with the number of groups.")


def _examples(draw: Draw) -> Calls:
    return [(draw(6, 4), draw(3, 4, 2), torch.tensor(ends, dtype=torch.int32)) for ends in ([2, 2, 6], [0, 1, 4])]


@replaces("transformers::grouped_mm_fallback", examples=_examples)
def grouped_mm(input: Tensor, weight: Tensor, offs: Tensor) -> Tensor:
    groups = (torch.arange(input.shape[0]) >= offs.long().unsqueeze(-1)).long().sum(0)
    is_own = groups == torch.arange(weight.shape[0]).unsqueeze(-1)
    return torch.where(is_own.unsqueeze(-1), input @ weight, 0.0).sum(0)
