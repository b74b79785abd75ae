"""Pools each plane with avg_pool2d, and then along the depth."""

from collections.abc import Sequence

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding()


def _examples(draw: Draw) -> Calls:
    return [
        (draw(draw.n, 2, 4, 6, 6), [2, 2, 2]),
        (draw(2, 7, 6, 5), [3, 2, 3], [2, 1, 2], [1, 0, 1], False, False),
        (draw(1, 2, 4, 4, 4), [3], [1], [1]),
    ]


@replaces(
    "avg_pool3d",
    examples=_examples,
    when="not ceil_mode and divisor_override == None and not dynamic([size(self, -1), size(self, -2), size(self, -3)])",
    dynamic=True,
)
def avg_pool3d(
    self: Tensor,
    kernel_size: Sequence[int],
    stride: Sequence[int] = (),
    padding: Sequence[int] = (0,),
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: None = None,
) -> Tensor:
    pool = torch.nn.functional.avg_pool2d
    settings = [list(each) * (3 // len(each)) for each in (kernel_size, stride or kernel_size, padding)]
    planes = pool(self.reshape(-1, *self.shape[-3:]), *(each[1:] for each in settings), False, count_include_pad)
    along_depth = ([each[0], neutral] for each, neutral in zip(settings, (1, 1, 0), strict=True))
    pooled = pool(planes.flatten(2).unsqueeze(1), *along_depth, False, count_include_pad)
    return pooled.reshape(*self.shape[:-3], pooled.shape[2], *planes.shape[2:])
