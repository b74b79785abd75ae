"""Casts the float64 operands to float32, and the result back."""

from collections.abc import Callable
from typing import Any

import torch

from recipes import approximate, casts
from recipes._cast_examples import of_floats
from recipes._casting import computed_as

PRICE = approximate("The call keeps only float32's 7 digits and its range.", 1e-4)


@casts("float64", "float32", examples=of_floats)
def float64_in_float32(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return computed_as(torch.float32, torch.float64, function, args, kwargs)
