"""The calls that XNNPACK takes together with a layer, which no single call shows."""

import functools
from collections import OrderedDict
from typing import Any

import torch
from torch import Tensor, nn

from opcompat_recorder.backends.executorch import whole
from opcompat_recorder.backends.executorch.runtime import Runtime

_PER_CHANNEL = "quantized_decomposed.dequantize_per_channel.default"
_PER_TENSOR = "quantized_decomposed.dequantize_per_tensor.default"


class QuantizedLinear(nn.Module):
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
        return _rounded(nn.functional.linear(_rounded(x), weight))


def _rounded(x: Tensor) -> Tensor:
    calls, settings = torch.ops.quantized_decomposed, (0.1, 0, -128, 127, torch.int8)
    result: Tensor = calls.dequantize_per_tensor.default(calls.quantize_per_tensor.default(x, *settings), *settings)
    return result


@functools.cache
def facts_of(operator: str, runtime: Runtime) -> dict[str, Any]:
    if operator in (_PER_CHANNEL, _PER_TENSOR):
        quantized = QuantizedLinear(per_channel=operator == _PER_CHANNEL)
        return {"absorbed": True} if _is_delegated_whole(quantized, (2, 6), runtime) else {}
    if operator != "aten.batch_norm.default" or _is_delegated_whole(nn.BatchNorm2d(2), (2, 2, 4, 4), runtime):
        return {}
    pairs = {
        "conv1d": (nn.Conv1d(2, 2, 3), nn.BatchNorm1d(2), (2, 2, 4)),
        "conv2d": (nn.Conv2d(2, 2, 3), nn.BatchNorm2d(2), (2, 2, 4, 4)),
        "conv_transpose2d": (nn.ConvTranspose2d(2, 2, 3), nn.BatchNorm2d(2), (2, 2, 4, 4)),
        "linear": (nn.Linear(2, 2), nn.BatchNorm1d(2), (2, 2)),
    }
    fused = [
        name
        for name, (layer, norm, shape) in pairs.items()
        if _is_delegated_whole(nn.Sequential(OrderedDict(layer=layer, norm=norm)), shape, runtime)
    ]
    return {"fusesAfter": fused} if fused else {}


def _is_delegated_whole(module: nn.Module, shape: tuple[int, ...], runtime: Runtime) -> bool:
    inputs = (torch.ones(shape),)
    try:
        return not whole.lower(torch.export.export(module.eval(), inputs), inputs, runtime, delegated=True).refusals
    except whole.RefusedError:
        return False
