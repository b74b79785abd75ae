"""The calls that each cast is proven on. A cast is offered for these operators, and around other recipes."""

import torch

from opcompat_recorder.proving.drawing import Draw
from recipes._examples import Calls

_ARITHMETIC = "add.Tensor add_.Tensor sub.Tensor sub_.Tensor mul.Tensor mul_.Tensor maximum minimum"
_COMPARISONS = "eq ne lt le gt ge"
_CURVES = (
    "sigmoid tanh erf exp expm1 sin cos tan atan sinh cosh asinh floor ceil round trunc gelu silu silu_ elu elu_"
    " selu celu mish softplus hardswish hardswish_ hardsigmoid leaky_relu leaky_relu_ log_sigmoid relu6"
    " hardtanh hardtanh_ square mean"
)
_OF_A_FRACTION = "sqrt rsqrt log log2 log10 log1p reciprocal asin acos atanh logit"


def of_any_number(draw: Draw) -> Calls:
    x, y, mask = draw(3, 4), draw(3, 4), draw.mask(3, 4)
    return [
        *((name, x, y) for name in _ARITHMETIC.split()),
        *((f"{name}.Tensor", x, y) for name in _COMPARISONS.split()),
        *((f"{name}.Scalar", x, 1) for name in _COMPARISONS.split()),
        *((name, x) for name in ("neg", "abs", "sign", "relu", "relu_", "max", "min", "tril", "triu")),
        *((name, x, 1) for name in ("argmax", "argmin", "max.dim", "min.dim", "clamp_min", "clamp_max", "rsub.Scalar")),
        *((name, x, 1, 2) for name in ("clamp", "clamp_", "clip")),
        *((name, x, [1]) for name in ("amax", "amin", "flip")),
        *((name, x, draw(4, 2)) for name in ("matmul", "mm")),
        ("bmm", draw(2, 3, 4), draw(2, 4, 2)),
        ("pow.Tensor_Scalar", x, 2),
        ("where.self", mask, x, y),
        ("where.ScalarOther", mask, x, 1),
        ("where.ScalarSelf", mask, 1, x),
        ("masked_fill.Scalar", x, mask, 1),
        ("masked_fill_.Scalar", x, mask, 1),
        ("expand", x, [2, 3, 4]),
        ("repeat", x, [2, 1]),
        ("pad", x, [1, 2]),
        ("constant_pad_nd", x, [1, 2]),
    ]


def of_integers(draw: Draw) -> Calls:
    x, divisor = draw(3, 4), draw.between(1, 9, 4)
    return [
        *of_any_number(draw),
        ("remainder.Tensor", x, divisor),
        ("remainder.Scalar", x, 3),
        ("floor_divide", x, divisor),
    ]


def of_floats(draw: Draw) -> Calls:
    x, w, image, positive = draw(3, 4), draw(4), draw(1, 4, 4, 4), draw.between(0.5, 2, 4)
    heads = [draw(1, 2, 3, 4) / 2 for _ in range(3)]
    return [
        *of_any_number(draw),
        *((name, x) for name in _CURVES.split()),
        *((name, draw.between(0.1, 0.9, 3, 4)) for name in _OF_A_FRACTION.split()),
        *((name, x, positive) for name in ("div.Tensor", "div_.Tensor", "atan2", "prelu")),
        *((name, x, 1) for name in ("softmax.int", "log_softmax.int", "cumsum", "glu", "prod.dim_int")),
        *(
            (name, x, [1])
            for name in (
                "sum.dim_IntList",
                "mean.dim",
                "logsumexp",
                "var.correction",
                "var.dim",
                "std.correction",
                "std.dim",
            )
        ),
        *((name, image, [2, 2]) for name in ("max_pool2d", "avg_pool2d", "adaptive_avg_pool2d")),
        *((name, image[0], [2]) for name in ("max_pool1d", "avg_pool1d", "adaptive_avg_pool1d")),
        *((f"upsample_{name}2d.vec", image, [6, 6], False, None) for name in ("bilinear", "bicubic")),
        *((name, image[0], draw(4, 4, 2), w) for name in ("conv1d", "conv_transpose1d")),
        *((name, image, draw(4, 4, 2, 2), w) for name in ("conv2d", "conv_transpose2d.input")),
        ("conv2d.padding", image, draw(4, 4, 3, 3), w, [1, 1], "same"),
        ("conv3d", image[None], draw(2, 1, 2, 2, 2)),
        ("upsample_nearest2d.vec", image, None, [2.0, 2.0]),
        ("grid_sampler", image, draw.between(-1, 1, 1, 2, 2, 2), 0, 0, False),
        ("sum", x),
        ("pow.Tensor_Tensor", positive, w),
        ("linear", x, draw(4, 4), w),
        ("addmm", w, x, draw(4, 4)),
        ("baddbmm", w, image[0], image[0]),
        ("einsum", "ab,cb->ac", [x, x]),
        ("linalg_vector_norm", x, 2, [1]),
        ("layer_norm", x, [4], w, w),
        ("rms_norm", x, [4], w, 1e-5),
        ("group_norm", image, 2, w, w),
        ("batch_norm", image, w, w, w, positive, False, 0.1, 1e-5, False),
        ("instance_norm", image, w, w, None, None, True, 0.1, 1e-5, False),
        ("scaled_dot_product_attention", *heads),
        ("topk", torch.arange(8.0).to(draw.dtype), 3),
        ("arange", 5, {"dtype": draw.dtype}),
        ("full", [2, 3], 1.5, {"dtype": draw.dtype}),
        *((name, [2, 3], {"dtype": draw.dtype}) for name in ("zeros", "ones")),
        *((name, x) for name in ("zeros_like", "ones_like")),
    ]
