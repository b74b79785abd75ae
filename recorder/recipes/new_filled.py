"""Makes the tensor with torch.full, which needs no other tensor to take its dtype from."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls

PRICE = exact()


def _examples(draw: Draw) -> Calls:
    return [(draw(draw.n, 3), [2, 3]), (draw(2), []), (draw(draw.n), [], {"dtype": torch.bool})]


def _masks(draw: Draw) -> Calls:
    return [(draw(draw.n), [], {"dtype": torch.bool}), (draw(2), [2, 3], {"dtype": torch.bool})]


@replaces("new_ones", examples=_examples, dtypes="float32 float16 int64", dynamic=True)
def new_ones(self: Tensor, size: Sequence[int], *, dtype: torch.dtype | None = None, **_: Any) -> Tensor:
    return filled(size, 1, dtype or self.dtype)


@replaces("new_ones", examples=_masks, dtypes="int64", dynamic=True)
def new_mask_of_ones(self: Tensor, size: Sequence[int], *, dtype: torch.dtype | None = None, **_: Any) -> Tensor:
    return filled(size, 1, dtype or self.dtype)


@replaces("new_zeros", examples=_examples, dtypes="float32 float16 int64", dynamic=True)
def new_zeros(self: Tensor, size: Sequence[int], *, dtype: torch.dtype | None = None, **_: Any) -> Tensor:
    return filled(size, 0, dtype or self.dtype)


def filled(size: Sequence[int], value: int, dtype: torch.dtype) -> Tensor:
    """Some converters take their dtype from the value, and some cannot fill a shape of no dimensions."""
    whole = torch.full(list(size) or [1], float(value)).to(dtype)
    return whole if size else whole[0]
