"""Our own calls, for what PyTorch's test inputs leave out: usual layer settings, limits, casts and indexing."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch.nn import functional

from opcompat_recorder.samples import quantized
from opcompat_recorder.samples.variants import DTYPES

Code = Callable[[], Any]
aten = torch.ops.aten
_ALONG_A_DIMENSION = "softmax log_softmax sum mean prod var amax amin max min argmax argmin any cumsum"


def code() -> Iterator[Code]:
    for family in (
        _layers,
        _pooling,
        _resizing,
        _attention,
        _products,
        _casts,
        _indexing,
        _shapes,
        _numbers,
        _signals,
        _limits,
        _libraries,
        quantized.code,
    ):
        torch.manual_seed(0)
        yield from family()


def _rand(*shape: int) -> torch.Tensor:
    return torch.rand(shape) + 0.1


def _layers() -> Iterator[Code]:
    for rank, bias in itertools.product((2, 3, 4, 1), (_rand(5), None)):
        yield partial(functional.linear, _rand(*(2, 3, 4, 6)[-rank:]), _rand(5, 6), bias)
    for left, right in itertools.product((2, 3, 4, 1), repeat=2):
        yield partial(torch.matmul, _rand(*(2, 3, 4, 4)[-left:]), _rand(*(2, 3, 4, 4)[-right:]))
    settings: list[dict[str, Any]] = [
        {"padding": 1}, {"stride": 2}, {"dilation": 2}, {"groups": 4}, {"padding": "same"}, {"padding": "valid"},
    ]  # fmt: skip
    for dims, options in itertools.product((2, 1, 3), settings):
        image, convolve = _rand(2, 4, *[6] * dims), getattr(functional, f"conv{dims}d")
        for kernel in (3, 2) if options.get("padding") == "same" else (3,):
            yield partial(
                convolve, image, _rand(4, 4 // options.get("groups", 1), *[kernel] * dims), _rand(4), **options
            )
    for dims, bias in itertools.product((2, 1, 3), (_rand(4), None)):
        image, window = _rand(2, 4, *[6] * dims), [3] * dims
        yield partial(getattr(functional, f"conv{dims}d"), image, _rand(4, 4, *window), bias, 2, 1)
        for options in ({"stride": 2}, {"stride": 2, "padding": 1, "output_padding": 1}, {"groups": 2}):
            weight = _rand(4, 4 // options.get("groups", 1), *window)
            yield partial(getattr(functional, f"conv_transpose{dims}d"), image, weight, bias, **options)
    for shape, training in itertools.product(((2, 4, 6, 6), (2, 4, 6), (3, 4)), (False, True)):
        x, weights = _rand(*shape), (_rand(4), _rand(4))
        yield partial(functional.batch_norm, x, _rand(4), _rand(4), *weights, training)
        yield partial(torch.dropout, x, 0.5, training)
        yield partial(torch.dropout, x, 0.0, training)
        yield partial(torch.feature_dropout, x, 0.5, training)
        yield partial(torch.native_dropout, x, 0.5, training)
        yield partial(functional.layer_norm, x, shape[-1:], *([_rand(shape[-1])] * 2 if training else ()))
        yield partial(functional.instance_norm, _rand(2, 4, *shape[1:]), None, None, *(weights if training else ()))
        yield partial(functional.group_norm, x, 2, *(weights if training else ()))
        yield partial(aten._native_batch_norm_legit_no_training, x, *weights, _rand(4), _rand(4), 0.1, 1e-5)
    yield partial(torch._weight_norm, _rand(4, 3, 2), _rand(4, 1, 1), 0)
    yield partial(torch._weight_norm, _rand(4, 3, 2), _rand(1, 1, 2), 2)
    for layer, layers, both_ways in itertools.product(
        (torch.nn.LSTM, torch.nn.GRU, torch.nn.RNN), (1, 2), (False, True)
    ):
        yield partial(layer(4, 3, layers, batch_first=both_ways, bidirectional=both_ways).eval(), _rand(2, 2, 4))


def _pooling() -> Iterator[Code]:
    for dims in (2, 1, 3):
        image = _rand(2, 3, *[6] * dims)
        for kernel, stride in ((2, 2), (1, 2), (2, 3), (3, 1)):
            yield partial(getattr(functional, f"avg_pool{dims}d"), image, kernel, stride)
            yield partial(getattr(functional, f"max_pool{dims}d"), image, kernel, stride)
        for size, kind in itertools.product((1, 2, 3, 4, 5, 6, 7, 12), ("avg", "max")):
            yield partial(getattr(functional, f"adaptive_{kind}_pool{dims}d"), image, size)
        for kind, sizes in itertools.product(("avg", "max"), ([3, 4, 2], [4, 3, 3], [1, 4, 1])):
            yield partial(getattr(functional, f"adaptive_{kind}_pool{dims}d"), image, sizes[:dims])
        for ceil_mode, padding in itertools.product((False, True), (0, 1)):
            yield partial(getattr(functional, f"avg_pool{dims}d"), image, 3, 2, padding, ceil_mode)
            yield partial(getattr(functional, f"avg_pool{dims}d"), image, 3, 2, padding, ceil_mode, False)
            yield partial(getattr(functional, f"max_pool{dims}d"), image, 3, 2, padding, 1, ceil_mode)
            yield partial(getattr(functional, f"max_pool{dims}d"), image, 2, 2, padding, 2, ceil_mode)


def _resizing() -> Iterator[Code]:
    for dims, modes in ((2, "bilinear bicubic"), (1, "linear"), (3, "trilinear")):
        image = _rand(2, 3, *[4] * dims)
        for mode in ("nearest", "nearest-exact", *modes.split()):
            yield partial(functional.interpolate, image, scale_factor=2, mode=mode)
            yield partial(functional.interpolate, image, size=7, mode=mode)
        for mode in ("constant", "reflect", "replicate", "circular"):
            yield partial(functional.pad, image, (1, 2) * dims, mode)
        yield partial(functional.pad, image, (1, -1) * dims)
    for kernel, stride in ((2, 2), (3, 1)):
        patches = functional.unfold(_rand(2, 3, 6, 6), kernel, stride=stride)
        yield partial(functional.unfold, _rand(2, 3, 6, 6), kernel, stride=stride)
        yield partial(functional.fold, patches, 6, kernel, stride=stride)
    for dims, corners in itertools.product((2, 3), (False, True)):
        yield partial(functional.affine_grid, _rand(2, dims, dims + 1), [2, 3, *[4] * dims], corners)
    for mode in ("bilinear", "bicubic"):
        yield partial(functional.interpolate, _rand(2, 3, 8, 8), size=5, mode=mode, antialias=True)


def _attention() -> Iterator[Code]:
    attend, query = functional.scaled_dot_product_attention, _rand(2, 4, 5, 8)
    masks = (None, _rand(2, 1, 5, 5), _rand(2, 1, 5, 5) > 0.2, _rand(5, 5))
    for mask in masks:
        yield partial(attend, query, query, query, mask)
        yield partial(attend, query, query, _rand(2, 4, 5, 6), mask, scale=0.5)
        yield partial(attend, query, _rand(2, 2, 5, 8), _rand(2, 2, 5, 8), mask, enable_gqa=True)
    # Each of these adds its own steps, so only every combination keeps one from being taken for another.
    for dtype, mask, heads, scale in itertools.product(DTYPES[:3], (*masks[:3], "causal"), (4, 2), (None, 0.5)):
        keys = _rand(2, heads, 5, 8).to(dtype)
        given = None if not isinstance(mask, torch.Tensor) else mask.to(dtype) if mask.is_floating_point() else mask
        options: dict[str, Any] = {"is_causal": isinstance(mask, str), "scale": scale, "enable_gqa": heads == 2}
        yield partial(attend, query.to(dtype), keys, keys, given, **options)
    yield partial(attend, query, query, query, dropout_p=0.1)
    yield partial(attend, query, _rand(2, 4, 7, 8), _rand(2, 4, 7, 8))
    yield partial(attend, query, _rand(2, 1, 7, 8), _rand(2, 1, 7, 8))
    yield partial(attend, _rand(2, 5, 8), _rand(2, 7, 8), _rand(2, 7, 8))
    yield partial(attend, *[_rand(2, 2, 3, 5, 8)] * 3)


def _products() -> Iterator[Code]:
    """Contractions become a matrix product or a plain one, by which dimensions are summed and which are left."""
    for equation, shapes in (("bij,bjk->bik", [(2, 3, 4), (2, 4, 5)]), ("i,j->ij", [(3,), (4,)]), ("ii->i", [(3, 3)])):
        yield partial(torch.einsum, equation, *(_rand(*shape) for shape in shapes))
    for left, right, dims in (
        ((3, 4), (4, 5), 1),
        ((2, 3, 4), (3, 4, 5), 2),
        ((2, 3, 4), (5, 2, 4), ([2], [2])),
        ((4, 3), (4, 5), ([0], [0])),
        ((3, 4), (3, 4), 2),
        ((3, 4), (5,), 0),
    ):
        yield partial(torch.tensordot, _rand(*left), _rand(*right), dims)


def _casts() -> Iterator[Code]:
    for source, target in itertools.product((torch.float32, torch.int64, torch.float64, torch.uint8), DTYPES):
        x = _rand(3, 4).to(source)
        yield partial(aten.to.dtype, x, target)
        yield partial(aten.to.device, x, torch.device("cpu"), target)
        yield partial(aten.to.dtype_layout, x, dtype=target, layout=torch.strided, device=torch.device("cpu"))
        yield partial(aten.type_as, x, x.to(target))
        if source == torch.float32:
            yield partial(aten.copy_, x.to(target), x)
            yield partial(aten.copy_, x.clone(), x.to(target))
    for dtype in (torch.float32, torch.int64, torch.bool):
        x = _rand(3, 4).to(dtype)
        yield partial(aten.to.dtype_layout, x, device=torch.device("cpu"))
        yield partial(aten.to.dtype, x, dtype, False, True)
        yield partial(aten.to.other, x, _rand(2))
        yield partial(aten.lift_fresh_copy, x)
        yield partial(aten.item, x[0, 0])
    yield partial(aten.contiguous, _rand(2, 3, 4, 4))
    yield partial(aten.contiguous, _rand(2, 3, 4, 4), memory_format=torch.channels_last)
    yield partial(aten.copy_, _rand(3, 4), _rand(4))
    yield partial(aten.copy_, _rand(3, 4), _rand())


def _indexing() -> Iterator[Code]:
    for dtype in (torch.int64, torch.int32):
        yield partial(torch.unique_consecutive, torch.arange(6, dtype=dtype) // 2)
    x, rows = _rand(3, 4, 5), torch.tensor([0, 2])
    mask, row_mask = x > 0.5, torch.tensor([True, False, True])
    for index in ([rows], [None, rows], [rows, rows], [rows, None, rows], [mask], [row_mask], [rows[:, None], rows]):
        yield partial(aten.index.Tensor, x, index)
        for values, accumulate in itertools.product((_rand(), aten.index.Tensor(x, index)), (False, True)):
            yield partial(aten.index_put, x, index, values, accumulate)
            yield partial(aten.index_put_, x.clone(), index, values, accumulate)
    for dim, start, end, step in (
        (1, 1, 3, 1),
        (0, 0, 2**63 - 1, 1),
        (2, 0, 2**63 - 1, 2),
        (2, 1, 5, 3),
        (-1, -2, None, 1),
    ):
        yield partial(aten.slice.Tensor, x, dim, start, end, step)
        yield partial(aten.slice_scatter, x, aten.slice.Tensor(x, dim, start, end, step), dim, start, end, step)
    for position in (0, -1):
        yield partial(aten.select.int, x, 1, position)
        yield partial(aten.select_scatter, x, x[:, 0], 1, position)
    yield partial(aten.fill_.Tensor, x.clone(), _rand())
    yield partial(aten.masked_fill, x, mask[0], float("-inf"))
    yield partial(functional.embedding, torch.tensor([[0, 2], [1, 1]]), _rand(3, 4))
    for classes in (5, -1):
        yield partial(functional.one_hot, rows, classes)
    for dim, count in ((0, 3), (0, 2), (2, 5), (2, 1)):
        positions = torch.zeros_like(x, dtype=torch.int64).narrow(dim, 0, count)
        yield partial(torch.scatter_add, x, dim, positions, x)
        yield partial(torch.Tensor.scatter_add_, x.clone(), dim, positions, x)
    for reduce, include_self in itertools.product(("sum", "prod", "mean", "amax", "amin"), (True, False)):
        for rows_written in (3, 2):
            index = torch.zeros(rows_written, 4, 5, dtype=torch.int64)
            yield partial(torch.scatter_reduce, x, 0, index, x, reduce, include_self=include_self)


def _shapes() -> Iterator[Code]:
    x = _rand(2, 3, 4)
    for shape in ([6, 4], [-1], [2, -1], [2, 3, 4], [2, 3, 2, 2]):
        yield partial(aten.reshape, x, shape)
        yield partial(aten.view, x, shape)
    yield partial(torch.cat, [x, x], 1)
    yield partial(torch.cat, [torch.empty(0), x], 1)
    yield partial(torch.cat, [x, x.long()], 0)
    yield partial(torch.cat, [x], 0)
    yield partial(torch.split, x, 2, 2)
    yield partial(torch.chunk, x, 2, -1)
    yield partial(torch.unbind, x, 1)
    yield partial(torch.roll, x, (1, -1), (1, 2))
    yield partial(aten.expand, _rand(2, 1, 4), [-1, 3, -1])
    for count in (3, 5, 6):
        yield partial(torch.cat, [x] * count, 1)
    image = _rand(2, 3, 4, 4)
    for dims, keepdim in itertools.product(([2, 3], [-1, -2], [-2, -1], [1], [-1], [1, 2]), (True, False)):
        yield partial(torch.mean, image, dims, keepdim)
    for dim in (-1, 3, 1):
        yield partial(torch.softmax, image, dim)
        yield partial(torch.log_softmax, image, dim)
    # PyTorch lets a single number be reduced along a dimension, and many kernels do not.
    for name, dim in itertools.product(_ALONG_A_DIMENSION.split(), (-1, 0)):
        yield partial(getattr(torch, name), _rand(), dim)
    for dim in (-1, 3, 0, 1, -2):
        yield partial(torch.unsqueeze, x, dim)
    for dim in (-1, 0, 1):
        yield partial(torch.stack, [x, x], dim)
    for dim, keepdim in itertools.product((1, -1), (True, False)):
        yield partial(torch.max, image, dim, keepdim)
    for rank in (6, 7):
        blocks = _rand(*[2] * rank)
        yield partial(torch.permute, blocks, list(reversed(range(rank))))
        yield partial(aten.view, blocks, [-1, 2])
        yield partial(aten.reshape, blocks.flatten(), [2] * rank)
    yield partial(torch.flatten, image, 1)
    yield partial(torch.flatten, image, 2)
    yield partial(torch.transpose, image, 1, 2)
    yield partial(torch.unflatten, x, 2, (2, 2))


def _numbers() -> Iterator[Code]:
    """Python numbers where the schema says Tensor, as `x * 2` is saved, and operands of different dtypes."""
    floats, integers, flags = _rand(3, 4), torch.ones(3, 4, dtype=torch.int64), _rand(3, 4) > 0.5
    for name in ("add", "sub", "mul", "div", "add_", "sub_", "mul_", "div_", "floor_divide", "remainder", "rsub"):
        for x, other in (
            (floats, floats),
            (floats, floats[0]),
            (floats, 2),
            (floats, 0.5),
            (integers, 2),
            (integers, 0.5),
            (floats, flags),
            (floats, integers),
        ):
            yield partial(getattr(torch.Tensor, name, torch.rsub), x.clone(), other)
    for name in ("__and__", "__or__", "__xor__", "__iand__", "__ior__", "__ixor__", "__lshift__", "__rshift__"):
        for x, other in ((flags, flags), (flags, True), (flags, False), (flags, flags[0, 0]), (flags[0, 0], flags),
                         (integers, integers), (integers, 1), (integers, flags)):  # fmt: skip
            yield partial(getattr(aten, name), x.clone(), other)
    for name in ("add", "sub", "mul", "div", "pow", "eq", "lt", "ge", "maximum", "remainder"):
        for x, other in (
            (floats, floats),
            (flags, floats),
            (integers, floats),
            (integers, _rand()),
            (floats.half(), _rand()),
            (flags, flags),
        ):
            yield partial(getattr(torch, name), x, other)
    for name in ("add", "sub", "add_", "sub_"):
        yield partial(getattr(torch.Tensor, name), floats.clone(), floats, alpha=2)
    for x, other in itertools.product((floats, integers), (0, 0.5, _rand(), integers)):
        yield partial(torch.where, flags, x, other)
    for low, high in ((0.0, 6.0), (1e-5, None), (None, 6), (0, 6), (0, 0.5)):
        yield partial(torch.clamp, floats, low, high)
        yield partial(torch.clamp_, floats.clone(), low, high)
    for exponent in (2, 2.0, 3, 0.5, -1, -0.5, 1, 0, 1.5):
        yield partial(torch.pow, floats, exponent)
    for power in (-3, -1, 0, 1, 2, 5):
        yield partial(torch.linalg.matrix_power, _rand(3, 3), power)
    for order in (0, 1, 2, 3, 0.5, float("inf")):
        yield partial(torch.cdist, _rand(3, 4), _rand(5, 4), order)
        yield partial(torch.cdist, _rand(30, 4), _rand(30, 4), order)
        yield partial(torch.linalg.vector_norm, floats, order, 1)
    for kind in ("fro", "nuc", 2, -2, 1, float("inf")):
        yield partial(torch.linalg.matrix_norm, _rand(3, 4), kind)
        yield partial(torch.linalg.norm, _rand(3, 4), kind)
    for left, right in ((4, 4), (25, 25), (26, 3), (3, 26)):
        yield partial(torch.cdist, _rand(2, left, 4), _rand(2, right, 4))
    for count in (2, 6, 12, 40):
        yield partial(torch.isin, floats, _rand(count))
    for bounds in ((0, 1), (0, 0)):
        yield partial(torch.histc, floats, 5, *bounds)


def _signals() -> Iterator[Code]:
    """A transform pads its input if asked for more points than it has, and that takes other operators."""
    for x, points, norm in itertools.product(
        (_rand(4, 6), _rand(4, 6).to(torch.complex64)), (None, 4, 16), (None, "ortho")
    ):
        for name in ("fft", "ifft", "rfft", "irfft"):
            yield partial(getattr(torch.fft, name), x, points, norm=norm)
            for suffix in ("2", "n") if norm is None else ():
                yield partial(getattr(torch.fft, name + suffix), x, points and (4, points))
    for centre, as_complex in itertools.product((True, False), repeat=2):
        window = _rand(8)
        yield partial(torch.stft, _rand(2, 32), 8, window=window, center=centre, return_complex=as_complex)
        yield partial(torch.istft, _rand(2, 5, 6).to(torch.complex64), 8, window=window, center=centre)


def _limits() -> Iterator[Code]:
    for size in (3840, 3841):
        yield partial(torch.topk, _rand(4000), size)
        yield partial(torch.sort, _rand(2, size), 1)
        yield partial(torch.argsort, _rand(2, size), 1)
    for dim, descending in itertools.product((-1, 0, 1), (False, True)):
        yield partial(torch.sort, _rand(3, 4), dim, descending)
        yield partial(torch.argsort, _rand(3, 4), dim, descending)


def _libraries() -> Iterator[Code]:
    with contextlib.suppress(ImportError):
        from torchvision import ops

        image, regions = _rand(2, 4, 8, 8), torch.tensor([[0.0, 0, 0, 4, 4], [1, 1, 1, 6, 6]])
        yield partial(ops.nms, regions[:, 1:], _rand(2), 0.5)
        for pool in (ops.roi_align, ops.roi_pool, ops.ps_roi_align, ops.ps_roi_pool):
            yield partial(pool, image, regions, 2)
        for mask in (None, _rand(2, 9, 6, 6)):
            yield partial(ops.deform_conv2d, image, _rand(2, 18, 6, 6), _rand(5, 4, 3, 3), mask=mask)
