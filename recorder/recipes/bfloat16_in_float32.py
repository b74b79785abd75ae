"""Casts the bfloat16 operands to float32, and the result back."""

from collections.abc import Callable
from typing import Any

import torch

from recipes import casts, rounding
from recipes._cast_examples import of_floats
from recipes._casting import computed_as

PRICE = rounding("The operands take twice the memory while the call runs.", 5e-2)


@casts("bfloat16", "float32", examples=of_floats)
def bfloat16_in_float32(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return computed_as(torch.float32, torch.bfloat16, function, args, kwargs)
