"""Makes zeros where the contents were left open."""

from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, unspecified
from recipes._examples import Calls

PRICE = unspecified()


def _examples(draw: Draw) -> Calls:
    return [(draw(draw.n, 3),), (draw(2), {"dtype": torch.int64})]


@replaces("empty_like", examples=_examples, dtypes="float32 int64", dynamic=True)
def empty_like(self: Tensor, *, dtype: torch.dtype | None = None, **_: Any) -> Tensor:
    return torch.zeros_like(self, dtype=dtype)
