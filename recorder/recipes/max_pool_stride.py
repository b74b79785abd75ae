"""Spells out the stride that the call leaves to its default, which is the kernel's size."""

from collections.abc import Sequence

import torch
from torch import Tensor

from recipes import exact, replaces

PRICE = exact()


@replaces(
    "max_pool2d",
    examples=lambda draw: [(draw(draw.n, 2, 6, 6), [2, 2]), (draw(1, 2, 7, 6), [3, 2])],
    dtypes="float32 float16",
    dynamic=True,
)
def max_pool2d_with_stride(
    self: Tensor,
    kernel_size: Sequence[int],
    stride: Sequence[int] = (),
    padding: Sequence[int] = (0,),
    dilation: Sequence[int] = (1,),
    ceil_mode: bool = False,
) -> Tensor:
    settings = (list(each) * (2 // len(each)) for each in (kernel_size, stride or kernel_size, padding, dilation))
    return torch.max_pool2d(self, *settings, ceil_mode)
