"""Looks random numbers up in the running total or, without replacement, takes the winners of an exponential race."""

from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import random, replaces
from recipes._examples import Calls
from recipes.exponential import exponential
from recipes.searchsorted import searchsorted

PRICE = random()


def _examples(draw: Draw) -> Calls:
    weights = torch.tensor([5.0, 0, 1, 2])
    return [(weights.expand(2000, 4), 1), (weights.expand(2000, 4), 2), (weights, 4000, True)]


@replaces("multinomial", examples=_examples)
def multinomial(self: Tensor, num_samples: int, replacement: bool = False, **_: Any) -> Tensor:
    if not replacement:
        return (self / exponential(self)).topk(num_samples).indices
    totals = self.cumsum(-1)
    draws = torch.rand(*self.shape[:-1], num_samples) * totals[..., -1:]
    return searchsorted(totals, draws, right=True).clamp(max=self.shape[-1] - 1)
