"""Pools each plane with max_pool2d, and then along the depth."""

from collections.abc import Sequence

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls

PRICE = exact()


def _examples(draw: Draw) -> Calls:
    return [
        (draw(draw.n, 2, 4, 6, 6), [2, 2, 2]),
        (draw(2, 7, 6, 5), [3, 2, 3], [2, 1, 2], [1, 0, 1], [1, 2, 1], True),
        (draw(1, 1, 1, 2, 2), [1, 2, 2]),
        (draw(1, 2, 4, 4, 4), [2]),
    ]


@replaces(
    "max_pool3d", examples=_examples, when="not dynamic([size(self, -1), size(self, -2), size(self, -3)])", dynamic=True
)
def max_pool3d(
    self: Tensor,
    kernel_size: Sequence[int],
    stride: Sequence[int] = (),
    padding: Sequence[int] = (0,),
    dilation: Sequence[int] = (1,),
    ceil_mode: bool = False,
) -> Tensor:
    settings = [list(each) * (3 // len(each)) for each in (kernel_size, stride or kernel_size, padding, dilation)]
    planes = torch.max_pool2d(self.reshape(-1, *self.shape[-3:]), *(each[1:] for each in settings), ceil_mode)
    along_depth = ([each[0], neutral] for each, neutral in zip(settings, (1, 1, 0, 1), strict=True))
    pooled = torch.max_pool2d(planes.flatten(2).unsqueeze(1), *along_depth, ceil_mode)
    return pooled.reshape(*self.shape[:-3], pooled.shape[2], *planes.shape[2:])
