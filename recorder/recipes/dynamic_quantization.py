"""Writes out as arithmetic the quantization whose scale is chosen at run time."""

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding("The layer computes in floating point, so it is no faster than an unquantized one.")


def _scaled(values: Tensor, dtype: torch.dtype) -> Calls:
    limits = torch.iinfo(dtype)
    return [(values, torch.tensor([0.037], dtype=torch.float64), torch.tensor([3]), limits.min, limits.max, dtype)]


@replaces(
    "quantized_decomposed::choose_qparams.tensor",
    examples=lambda draw: [(draw(draw.n, 9), -128, 127, 2**-12, torch.int8), (draw(), 0, 255, 1e-7, torch.uint8)],
    dynamic=True,
)
def choose_qparams(
    input: Tensor, quant_min: int, quant_max: int, eps: float, dtype: torch.dtype
) -> tuple[Tensor, Tensor]:
    flat = input.reshape(1, -1)
    low, high = flat.amin(1).clamp(max=0), flat.amax(1).clamp(min=0)
    scale = ((high - low) / float(quant_max - quant_min)).clamp(min=eps)
    return scale.double(), (quant_min - (low / scale).round()).clamp(quant_min, quant_max).long()


@replaces(
    "quantized_decomposed::quantize_per_tensor.tensor",
    examples=lambda draw: _scaled(draw(draw.n, 9), torch.int8) + _scaled(draw(3), torch.uint8),
    dynamic=True,
)
def quantize_per_tensor(
    input: Tensor, scale: Tensor, zero_point: Tensor, quant_min: int, quant_max: int, dtype: torch.dtype
) -> Tensor:
    steps = (input * scale.reshape(()).reciprocal().float()).round() + zero_point.reshape(()).float()
    return steps.clamp(quant_min, quant_max).to(dtype)


@replaces(
    "quantized_decomposed::dequantize_per_tensor.tensor",
    examples=lambda draw: _scaled(draw(draw.n, 9), draw.dtype),
    dtypes="int8 uint8",
    dynamic=True,
)
def dequantize_per_tensor(
    input: Tensor,
    scale: Tensor,
    zero_point: Tensor,
    quant_min: int,
    quant_max: int,
    dtype: torch.dtype,
    *,
    out_dtype: None = None,
) -> Tensor:
    return (input.float() - zero_point.reshape(()).float()) * scale.reshape(()).float()
