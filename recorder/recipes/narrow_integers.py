"""Casts the narrow integers to int64, and the result back, where it wraps around as before."""

from collections.abc import Callable
from typing import Any

import torch

from recipes import casts, exact
from recipes._cast_examples import of_integers
from recipes._casting import computed_as

PRICE = exact("The operands take up to 8 times the memory while the call runs.")


@casts("int8", "int64", examples=of_integers)
def int8_in_int64(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return computed_as(torch.int64, torch.int8, function, args, kwargs)


@casts("uint8", "int64", examples=of_integers)
def uint8_in_int64(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return computed_as(torch.int64, torch.uint8, function, args, kwargs)


@casts("int16", "int64", examples=of_integers)
def int16_in_int64(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return computed_as(torch.int64, torch.int16, function, args, kwargs)


@casts("int32", "int64", examples=lambda draw: [("abs", draw(3, 4))])
def int32_in_int64(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return computed_as(torch.int64, torch.int32, function, args, kwargs)
