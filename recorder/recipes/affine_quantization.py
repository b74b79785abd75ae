"""Writes torchao's quantization out as arithmetic on blocks."""

from collections.abc import Sequence

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding(
    "Weights stay small in the file, but are expanded on every run, and the layer computes in floating point."
)


def _parameters(draw: Draw) -> Calls:
    x = draw(draw.n, 8)
    return [
        (x, "ASYMMETRIC", [1, 8], torch.int8, -128, 127, 1e-7, torch.float32, torch.int8),
        (x, "SYMMETRIC", [1, 4], torch.int8, -8, 7, None, None, torch.int32, True),
        (draw(2, 3, 4), "ASYMMETRIC", [1, 1, 4], torch.int8),
    ]


def _blocks(draw: Draw, values: Tensor) -> Calls:
    zeros = [
        draw.indices(9, values.shape[0], 2).to(dtype) for dtype in (torch.int8, torch.int32, torch.int64, torch.float32)
    ]
    return [
        (values, [1, 4], draw.between(0.02, 0.1, values.shape[0], 2), each, torch.int8, -100, 100) for each in zeros
    ]


def _quantized(draw: Draw) -> Calls:
    values = draw(draw.n, 8, dtype=torch.int8)
    return [*_blocks(draw, values), (values, [1, 8], draw.between(0.02, 0.1, draw.n), None, torch.int8)]


@replaces(
    "torchao::choose_qparams_affine",
    examples=_parameters,
    when="mapping_type in ['SYMMETRIC', 'ASYMMETRIC'] and not dynamic(block_size)",
    dynamic=True,
)
def choose_qparams_affine(
    input: Tensor,
    mapping_type: str,
    block_size: Sequence[int],
    target_dtype: torch.dtype,
    quant_min: int | None = None,
    quant_max: int | None = None,
    eps: float | None = None,
    scale_dtype: torch.dtype | None = None,
    zero_point_dtype: torch.dtype | None = None,
    keepdim: bool = False,
) -> tuple[Tensor, Tensor]:
    least, most = quantized_range(target_dtype, quant_min, quant_max)
    blocks, inner, _ = in_blocks(input, block_size)
    low, high = blocks.amin(inner).clamp(max=0), blocks.amax(inner).clamp(min=0)
    eps = torch.finfo(input.dtype).smallest_normal if eps is None else eps
    if mapping_type == "SYMMETRIC":
        scale = (torch.maximum(-low, high) / ((most - least) / 2)).clamp(min=eps)
        zero_point = torch.full_like(scale, int((most + least + 1) / 2))
    else:
        scale = ((high - low) / torch.full_like(low, most - least)).clamp(min=eps)
        zero_point = (least - (low / scale).round()).clamp(least, most)
    whole = [n // block for n, block in zip(input.shape, block_size, strict=True)]
    shape = whole if keepdim else scale.shape
    return scale.reshape(shape), zero_point.reshape(shape).to(zero_point_dtype or torch.int32)


@replaces(
    "torchao::quantize_affine",
    examples=lambda draw: _blocks(draw, draw(draw.n, 8)),
    when="not dynamic(block_size)",
    dynamic=True,
)
def quantize_affine(
    input: Tensor,
    block_size: Sequence[int],
    scale: Tensor,
    zero_point: Tensor,
    output_dtype: torch.dtype,
    quant_min: int | None = None,
    quant_max: int | None = None,
) -> Tensor:
    blocks, _, counts = in_blocks(input, block_size)
    steps = (blocks * scale.reshape(counts).reciprocal()).round() + zero_point.reshape(counts).float()
    return steps.clamp(*quantized_range(output_dtype, quant_min, quant_max)).reshape(input.shape).to(output_dtype)


@replaces("torchao::dequantize_affine", examples=_quantized, when="not dynamic(block_size)", dynamic=True)
def dequantize_affine(
    input: Tensor,
    block_size: Sequence[int],
    scale: Tensor,
    zero_point: Tensor | None,
    input_dtype: torch.dtype,
    quant_min: int | None = None,
    quant_max: int | None = None,
    output_dtype: torch.dtype = torch.float32,
) -> Tensor:
    blocks, _, counts = in_blocks(input.float(), block_size)
    blocks = blocks if zero_point is None else blocks - zero_point.reshape(counts).float()
    return (blocks * scale.reshape(counts)).reshape(input.shape)


def in_blocks(values: Tensor, block_size: Sequence[int]) -> tuple[Tensor, list[int], list[int]]:
    """The values with a dimension for each side of a block, those dimensions, and the shape of one number per block."""
    shape: list[int] = []
    inner = []
    for n, block in zip(values.shape, block_size, strict=True):
        shape += [n] if block == 1 or block == n else [n // block, block]
        inner += [len(shape) - 1] if block > 1 else []
    return values.reshape(shape), inner, [1 if dim in inner else n for dim, n in enumerate(shape)]


def quantized_range(dtype: torch.dtype, least: int | None, most: int | None) -> tuple[int, int]:
    return torch.iinfo(dtype).min if least is None else least, torch.iinfo(dtype).max if most is None else most
