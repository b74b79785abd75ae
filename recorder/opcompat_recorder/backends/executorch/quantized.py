"""Whether XNNPACK takes the call that dequantizes a weight together with its layer, which no single call shows."""

import functools

import torch
from torch import Tensor

from opcompat_recorder.backends.executorch import whole
from opcompat_recorder.backends.executorch.runtime import Runtime

_PER_CHANNEL = "quantized_decomposed.dequantize_per_channel.default"
_PER_TENSOR = "quantized_decomposed.dequantize_per_tensor.default"


class QuantizedLinear(torch.nn.Module):
    """A linear layer as `convert_pt2e` leaves it."""

    def __init__(self, per_channel: bool) -> None:
        super().__init__()
        self.per_channel = per_channel
        self.register_buffer("weight", torch.ones(3, 6, dtype=torch.int8))
        self.register_buffer("scales", torch.full((3,), 0.1))
        self.register_buffer("zero_points", torch.zeros(3, dtype=torch.int64))

    def forward(self, x: Tensor) -> Tensor:
        calls, limits = torch.ops.quantized_decomposed, (-127, 127, torch.int8)
        if self.per_channel:
            weight = calls.dequantize_per_channel.default(self.weight, self.scales, self.zero_points, 0, *limits)
        else:
            weight = calls.dequantize_per_tensor.default(self.weight, 0.1, 0, *limits)
        return _rounded(torch.nn.functional.linear(_rounded(x), weight))


def _rounded(x: Tensor) -> Tensor:
    calls, settings = torch.ops.quantized_decomposed, (0.1, 0, -128, 127, torch.int8)
    result: Tensor = calls.dequantize_per_tensor.default(calls.quantize_per_tensor.default(x, *settings), *settings)
    return result


@functools.cache
def is_absorbed(operator: str, runtime: Runtime) -> bool:
    if operator not in (_PER_CHANNEL, _PER_TENSOR):
        return False
    inputs = (torch.ones(2, 6),)
    program = torch.export.export(QuantizedLinear(per_channel=operator == _PER_CHANNEL), inputs)
    return not whole.lower(program, inputs, runtime, delegated=True).refusals
