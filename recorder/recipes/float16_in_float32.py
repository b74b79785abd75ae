"""Casts the float16 operands to float32, and the result back."""

from collections.abc import Callable
from typing import Any

import torch

from opcompat_recorder.proving.drawing import Draw
from recipes import casts, rounding
from recipes._casting import computed_as
from recipes._examples import Calls

PRICE = rounding("The operands take twice the memory while the call runs.", 1e-2)


def _examples(draw: Draw) -> Calls:
    """Runtimes have float16 kernels for most operators, so this cast mostly serves around other recipes."""
    x, positive = draw(3, 4), draw.between(0.5, 2, 4)
    return [
        ("pow.Tensor_Tensor", positive, x),
        ("remainder.Tensor", x, positive),
        ("cumsum", x, 1),
        ("grid_sampler", draw(1, 2, 4, 4), draw.between(-1, 1, 1, 2, 2, 2), 0, 0, False),
    ]


@casts("float16", "float32", examples=_examples)
def float16_in_float32(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return computed_as(torch.float32, torch.float16, function, args, kwargs)
