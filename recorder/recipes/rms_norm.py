"""Divides by the root of the mean square, computed in float32."""

from collections.abc import Sequence

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding(tolerance=2e-3)


def _examples(draw: Draw) -> Calls:
    return [(draw(draw.n, 8), [8], draw(8)), (draw(2, 3, 4), [3, 4], None, 1e-6)]


@replaces("rms_norm", examples=_examples, dtypes="float32 float16", dynamic=True)
def rms_norm(
    input: Tensor, normalized_shape: Sequence[int], weight: Tensor | None = None, eps: float | None = None
) -> Tensor:
    wide = input.float()
    mean_square = (wide * wide).mean(list(range(-len(normalized_shape), 0)), keepdim=True)
    scaled = wide * torch.rsqrt(mean_square + (torch.finfo(torch.float32).eps if eps is None else eps))
    return (scaled if weight is None else scaled * weight.float()).to(input.dtype)
