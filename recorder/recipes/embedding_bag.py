"""Looks up every index, and reduces the rows of each bag."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes.index_reduce import index_reduce

PRICE = rounding("It holds every looked-up row, and compares each index's position with each offset.")


def _examples(draw: Draw) -> Calls:
    bags = (draw(9, 3), draw.indices(9, 7), torch.tensor([0, 3, 3, 5]), False)
    closed = (*bags[:2], torch.tensor([0, 2, 7]), False)
    return [*((*bags, mode, False, None, False, None) for mode in range(3)), (*closed, 0, False, draw(7), True, None)]


@replaces("embedding_bag.padding_idx", examples=_examples, unused=(1, 2, 3), when="padding_idx == None")
def embedding_bag(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: bool,
    mode: int,
    sparse: bool,
    per_sample_weights: Tensor | None,
    include_last_offset: bool,
    padding_idx: None,
) -> tuple[Tensor, None, None, None]:
    starts, rows = offsets[:-1] if include_last_offset else offsets, weight.index_select(0, indices)
    rows = rows if per_sample_weights is None else rows * per_sample_weights.unsqueeze(-1)
    bags = (torch.arange(indices.shape[0]).unsqueeze(-1) >= starts).long().sum(-1) - 1
    empty = torch.zeros(starts.shape[0], weight.shape[1])
    return index_reduce(empty, 0, bags, rows, ("sum", "mean", "amax")[mode], include_self=False), None, None, None
