"""The calls that PT2E and torchao quantization leave in a program."""

import contextlib
import importlib
import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch

Code = Callable[[], Any]
_RANGES = ((-128, 127, torch.int8), (0, 255, torch.uint8))


def code() -> Iterator[Code]:
    yield from _decomposed()
    yield partial(torch._int_mm, torch.ones(24, 8, dtype=torch.int8), torch.ones(8, 16, dtype=torch.int8))
    with contextlib.suppress(ImportError):
        importlib.import_module("torchao.quantization.quant_primitives")
        yield from _affine()


def _decomposed() -> Iterator[Code]:
    importlib.import_module("torch.ao.quantization.fx._decomposed")
    ops = torch.ops.quantized_decomposed
    for limits, shape, kind in itertools.product(_RANGES, ((3, 8), (3, 4, 5, 8)), (torch.float32, torch.float64)):
        x, scales, points = torch.rand(shape), torch.rand(3, dtype=kind) + 0.1, torch.zeros(3, dtype=torch.int64)
        stored = x.to(limits[2])
        yield partial(ops.quantize_per_tensor.default, x, 0.1, 0, *limits)
        yield partial(ops.dequantize_per_tensor.default, stored, 0.1, 0, *limits)
        yield partial(ops.quantize_per_tensor.tensor, x, scales[:1], points[:1], *limits)
        yield partial(ops.dequantize_per_tensor.tensor, stored, scales[:1], points[:1], *limits)
        yield partial(ops.quantize_per_channel.default, x, scales, points, 0, *limits)
        yield partial(ops.dequantize_per_channel.default, stored, scales, points, 0, *limits)
        yield partial(ops.dequantize_per_channel.default, stored, scales, None, 0, *limits)
        yield partial(ops.choose_qparams.tensor, x, *limits[:2], 1e-5, limits[2])
    x, limits = torch.rand(3, 8), _RANGES[0]
    yield partial(ops.dequantize_per_tensor.default, x.int(), 0.1, 0, -(2**31), 2**31 - 1, torch.int32)
    yield partial(ops.choose_qparams_per_token_asymmetric.default, x, torch.int8)
    per_token = (torch.rand(3, 1, dtype=torch.float64) + 0.1, torch.zeros(3, 1, dtype=torch.int64))
    yield partial(ops.quantize_per_token.default, x, *per_token, *limits)
    yield partial(ops.dequantize_per_token.default, x.char(), *per_token, *limits, torch.float32)
    per_group = (torch.rand(3, 2) + 0.1, torch.zeros(3, 2), -8, 7, torch.int8, 4)
    yield partial(ops.dequantize_per_channel_group.default, x.char(), *per_group, torch.float32)


def _affine() -> Iterator[Code]:
    ops = torch.ops.torchao
    cases = (((3, 8), (1, 8)), ((3, 8), (1, 4)), ((2, 3, 8), (1, 1, 8)))
    for (shape, block), dtype in itertools.product(cases, (torch.float32, torch.float16, torch.bfloat16)):
        x = torch.rand(shape, dtype=dtype)
        for mapping, keepdim in itertools.product(("ASYMMETRIC", "SYMMETRIC"), ((), (True,))):
            settings = (torch.int8, -128, 127, None, None, torch.int8, *keepdim)
            yield partial(ops.choose_qparams_affine.default, x, mapping, block, *settings)
        scale, point = ops.choose_qparams_affine.default(
            x, "ASYMMETRIC", block, torch.int8, zero_point_dtype=torch.int8
        )
        for zero in (point, None):
            yield partial(ops.quantize_affine.default, x, block, scale, zero, torch.int8, -128, 127)
            yield partial(ops.dequantize_affine.default, x.char(), block, scale, zero, torch.int8, -8, 7, dtype)
