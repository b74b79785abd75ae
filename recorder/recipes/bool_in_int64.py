"""Casts the Boolean operands to int64, and the result back."""

from collections.abc import Callable
from typing import Any

import torch

from opcompat_recorder.proving.drawing import Draw
from recipes import casts, exact
from recipes._casting import computed_as
from recipes._examples import Calls

PRICE = exact("The operands take 8 times the memory while the call runs.")


def _examples(draw: Draw) -> Calls:
    x, y = draw(3, 4), draw(3, 4)
    pairs = ("maximum", "minimum", "add.Tensor", "mul.Tensor", "gt.Tensor", "lt.Tensor", "ge.Tensor", "le.Tensor")
    return [
        *((name, x, y) for name in pairs),
        *((name, x, [1]) for name in ("amax", "amin")),
        *((name, x) for name in ("max", "min", "tril", "triu")),
        ("pad", x, [1, 1]),
    ]


@casts("bool", "int64", examples=_examples)
def bool_in_int64(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return computed_as(torch.int64, torch.bool, function, args, kwargs)
