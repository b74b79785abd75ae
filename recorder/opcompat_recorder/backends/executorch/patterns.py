"""The calls that XNNPACK takes, or fails on, only together. A small program decides whether each pattern holds."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torchao import quantization

from opcompat_recorder.backends.executorch import restated, whole
from opcompat_recorder.backends.executorch.runtime import Runtime
from opcompat_recorder.observing.errors import RecorderError
from opcompat_recorder.stages import Json, Limit, Refusal, present

_LINEAR, _CONVOLUTION, _ADDMM, _MM = (f"aten.{name}.default" for name in ("linear", "convolution", "addmm", "mm"))
_PERMUTE, _VIEW = "aten.permute.default", "aten.view.default"
_BATCH_NORM = "aten._native_batch_norm_legit_no_training.default"
_OPERANDS = {
    _LINEAR: ("input", "weight"),
    _CONVOLUTION: ("input", "weight"),
    _ADDMM: ("mat1", "mat2"),
    _MM: ("self", "mat2"),
}
_DEFAULT_FORMAT = "leave the model's weights in the default memory format, and make only its input channels-last"
_REORDERED = "channels_last({0}) and rank({0}) == 4 and product(shape({0})[2:]) > 1"  # 1 by 1 is contiguous too
_IN_A_LINEAR = {"module": "torch.nn.modules.linear.Linear"}
"""XNNPACK puts a linear layer together again from the calls inside a module of exactly this class."""
_INT8 = (-128, 127, torch.int8)


def _node(*operators: str, when: str = "", reader: Json | None = None, **operands: Json) -> Json:
    return present({"operators": list(operators), "when": when, "operands": operands, "reader": reader})


def _decomposed(*names: str) -> list[str]:
    return [f"quantized_decomposed.{name if '.' in name else f'{name}.default'}" for name in names]


_DEQUANTIZE, _QUANTIZE = _node(*_decomposed("dequantize_per_tensor")), _node(*_decomposed("quantize_per_tensor"))
_BY_CHANNEL = [
    *_decomposed("dequantize_per_channel", "dequantize_per_channel_group"),
    "torchao.dequantize_affine.default",
]
_ANY_WEIGHT = _node(*_decomposed("dequantize_per_tensor"), *_BY_CHANNEL, when="constant(input)")
_CHANNEL_WEIGHT = _node(*_BY_CHANNEL, when="constant(input)")
_ACTIVATED = _node("aten.relu.default", "aten.hardtanh.default", reader=_QUANTIZE)
_PADDED = _node("aten.constant_pad_nd.default", when="value == 0 and min(pad) >= 0 and len(pad) <= 4", self=_DEQUANTIZE)


def _measured(dequantize: str, quantize: str, scale: str, *choose: str) -> Json:
    """Activations that are quantized with a scale found at run time."""
    return _node(dequantize, input=_node(quantize, **{scale: _node(*choose)}))  # type: ignore[arg-type]


_PER_TENSOR = _measured(
    *_decomposed("dequantize_per_tensor.tensor", "quantize_per_tensor.tensor"),
    "scale",
    *_decomposed("choose_qparams.tensor"),
)
_PER_TOKEN = _measured(
    *_decomposed("dequantize_per_token", "quantize_per_token"),
    "scales",
    *_decomposed("choose_qparams_per_token_asymmetric"),
)
_AFFINE = _measured(
    "torchao.dequantize_affine.default",
    "torchao.quantize_affine.default",
    "scale",
    "torchao.choose_qparams_affine.default",
)


class QuantizedLayer(nn.Module):
    """A layer as quantization leaves it, with static scales unless a way to measure the activations is given."""

    def __init__(
        self,
        layer: Callable[..., Tensor] = nn.functional.linear,
        shape: tuple[int, ...] = (32, 32),
        measure: Callable[[Tensor], Tensor] | None = None,
    ) -> None:
        super().__init__()
        self.layer, self.measure = layer, measure
        self.weight = nn.Buffer(torch.ones(shape, dtype=torch.int8))
        self.scales = nn.Buffer(torch.full(shape[:1], 0.1))
        self.zero_points = nn.Buffer(torch.zeros(shape[0], dtype=torch.int64))

    def forward(self, x: Tensor) -> Tensor:
        dequantize = torch.ops.quantized_decomposed.dequantize_per_channel.default
        weight = dequantize(self.weight, self.scales, self.zero_points, 0, -127, 127, torch.int8)
        return self.layer(self.measure(x), weight) if self.measure else _rounded(self.layer(_rounded(x), weight))


def _rounded(x: Tensor) -> Tensor:
    ops = torch.ops.quantized_decomposed
    return ops.dequantize_per_tensor.default(ops.quantize_per_tensor.default(x, 0.1, 0, *_INT8), 0.1, 0, *_INT8)


def _by_tensor(x: Tensor) -> Tensor:
    ops = torch.ops.quantized_decomposed
    settings = (*ops.choose_qparams.tensor(x, -128, 127, 1e-5, torch.int8), *_INT8)
    return ops.dequantize_per_tensor.tensor(ops.quantize_per_tensor.tensor(x, *settings), *settings)


def _by_token(x: Tensor) -> Tensor:
    ops = torch.ops.quantized_decomposed
    settings = (*ops.choose_qparams_per_token_asymmetric(x, torch.int8), *_INT8)
    return ops.dequantize_per_token(ops.quantize_per_token(x, *settings), *settings, torch.float32)


def _by_block(x: Tensor) -> Tensor:
    ops, block = torch.ops.torchao, [1, x.shape[-1]]
    measured = ops.choose_qparams_affine(x, "ASYMMETRIC", block, torch.int8, -128, 127, None, None, torch.int8)
    settings = (block, *measured, torch.int8, -128, 127)
    return ops.dequantize_affine(ops.quantize_affine(x, *settings), *settings)


def _layer(operator: str, activation: Json, weight: Json, reader: Json | None = None, when: str = "") -> Json:
    """All that the partitioner asks of a float layer still holds, but that its weight be a constant."""
    data, weights = _OPERANDS[operator]
    limits = [each.when for each in restated.limits_of(operator) if f"constant({weights})" not in each.when]
    condition = " and ".join([*(f"not ({each})" for each in limits), *filter(None, [when])])
    return _node(operator, when=condition, reader=reader, **{data: activation, weights: weight})


def _candidates() -> Iterator[tuple[list[Json], nn.Module, tuple[int, ...]]]:
    rows, image, kernel = (2, 32), (1, 4, 6, 6), (4, 4, 3, 3)
    conv2d, ends = nn.functional.conv2d, (_QUANTIZE, _ACTIVATED)
    ungrouped = "not transposed or groups == 1"
    products = [_layer(each, _DEQUANTIZE, _ANY_WEIGHT, end) for each in (_LINEAR, _ADDMM, _MM) for end in ends]
    yield products, QuantizedLayer(), rows
    convolutions = [_layer(_CONVOLUTION, _DEQUANTIZE, _ANY_WEIGHT, end, ungrouped) for end in ends]
    yield convolutions, QuantizedLayer(conv2d, kernel), image
    padded = QuantizedLayer(lambda x, weight: conv2d(nn.functional.pad(x, (0, 1, 0, 1)), weight), kernel)
    yield [_layer(_CONVOLUTION, _PADDED, _ANY_WEIGHT, end, "not transposed") for end in ends], padded, image
    for activation, measure in ((_PER_TENSOR, _by_tensor), (_PER_TOKEN, _by_token), (_AFFINE, _by_block)):
        yield (
            [_layer(each, activation, _CHANNEL_WEIGHT) for each in (_LINEAR, _ADDMM, _MM)],
            QuantizedLayer(measure=measure),
            rows,
        )
    standard = "rank(weight) == 4 and (groups == 1 or size(weight, 1) > 1 and not transposed)"
    measured = QuantizedLayer(conv2d, kernel, _by_tensor)
    yield [_layer(_CONVOLUTION, _PER_TENSOR, _CHANNEL_WEIGHT, when=standard)], measured, image
    stored = _node(_PERMUTE, when="constant(self) and dtype(self) == 'int8'")
    cast = _node("aten._to_copy.default", when="dtype(output) == 'float32'", self=stored)
    weight_only = _normalized(nn.Linear(32, 32), nn.Identity())
    quantization.quantize_(weight_only, quantization.Int8WeightOnlyConfig())
    product = _node(_MM, when="dtype(self) == 'float32' and not dynamic(self)", mat2=cast)
    yield [product | _IN_A_LINEAR], weight_only, rows
    floats = "constant(weight) and dtype(input) in ['float32', 'float16']"
    for operator, layer, norm, shape, rank in (
        (_CONVOLUTION, nn.Conv2d(4, 4, 3), nn.BatchNorm2d(4), image, "rank(output) <= 4"),
        (_LINEAR, nn.Linear(32, 4), nn.BatchNorm1d(4), rows, "rank(output) == 2"),
    ):
        fused = _node(_BATCH_NORM, when=floats, input=_node(operator, when=f"{floats} and {rank}"))
        yield [fused], _normalized(layer, norm), shape


def _normalized(layer: nn.Module, norm: nn.Module) -> nn.Module:
    return nn.Sequential(OrderedDict(layer=layer, norm=norm))


def _suspects() -> Iterator[tuple[Json, str, nn.Module, tuple[int, ...]]]:
    """Patterns that XNNPACK may take and then fail on, each with the reason to give if it does."""
    convolution = _node(_CONVOLUTION, when=f"{_REORDERED.format('weight')} and constant(weight)")
    yield (
        _node(_BATCH_NORM, when="dtype(input) in ['float32', 'float16']", input=convolution),
        f"it cannot merge a batch norm into a convolution whose weight is channels-last; {_DEFAULT_FORMAT}",
        _normalized(nn.Conv2d(4, 4, 3), nn.BatchNorm2d(4)).to(memory_format=torch.channels_last),
        (1, 4, 6, 6),
    )
    weight = _node(
        *_decomposed("dequantize_per_tensor"), *_BY_CHANNEL, when=f"constant(input) and {_REORDERED.format('input')}"
    )
    quantized = QuantizedLayer(nn.functional.conv2d, (4, 4, 3, 3)).to(memory_format=torch.channels_last)
    yield (
        _node(
            _CONVOLUTION,
            weight=weight,
            input=_node(*_decomposed("dequantize_per_tensor", "dequantize_per_tensor.tensor")),
        ),
        f"it cannot take a quantized weight that is channels-last; {_DEFAULT_FORMAT}",
        quantized,
        (1, 4, 6, 6),
    )
    layer = _node(_CONVOLUTION, when="rank(output) == 4", input=_DEQUANTIZE, weight=_ANY_WEIGHT)
    for last, function in ((layer, lambda y: y), (_node(*_ACTIVATED["operators"], self=layer), torch.relu)):
        rounded = _node(*_QUANTIZE["operators"], input=last)
        yield (
            _node(*_DEQUANTIZE["operators"], when="not channels_last(input)", input=rounded) | {"leaves": True},
            "it mixes up the dimensions of a quantized convolution's result that it both uses and hands on,"
            " as before a Mish or a softplus; leave this convolution unquantized, or use another activation",
            nn.Sequential(
                OrderedDict(
                    layer=QuantizedLayer(lambda x, w, then=function: then(nn.functional.conv2d(x, w)), (4, 4, 3, 3)),
                    activation=nn.Mish(),
                )
            ),
            (1, 4, 7, 8),
        )


def recorded(runtime: Runtime) -> list[Json]:
    """Those that fail come first, as the first pattern that matches a call decides."""
    found = [
        {"match": pattern, "refuses": Limit(Refusal("delegate-fails", reason)).as_json()}
        for pattern, reason, module, shape in _suspects()
        if _left_by(module, shape, runtime) is None
    ]
    for patterns, module, shape in _candidates():
        found += [{"match": each} for each in patterns] if _left_by(module, shape, runtime) == {} else []
    return found


class _TurnedDown(nn.Module):
    """A linear layer that XNNPACK does not take, as its weight is computed."""

    def __init__(self, before: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.before, self.layer = before, nn.Linear(32, 4)

    def forward(self, x: Tensor) -> Any:
        return torch.func.functional_call(self.layer, {"weight": self.layer.weight * 2.0}, self.before(x))


def _attended(x: Tensor) -> Tensor:
    heads = x.unflatten(2, (2, 16)).transpose(1, 2)
    return nn.functional.scaled_dot_product_attention(heads, heads, heads).transpose(1, 2).flatten(2)


def _results_of_attention() -> list[Json]:
    """Its decomposition puts the sequence outermost, so with a batch they only look contiguous in the file."""
    turned = _node(_PERMUTE, when="dims == [1, 2, 0, 3] and size(self, 0) != 1 and size(self, 1) != 1")
    merged = [_node(_VIEW, self=_node(_PERMUTE, self=each)) for each in (turned, _node(_VIEW, self=turned))]
    return merged + [
        _node(*_PER_TENSOR["operators"], input=_node(*_decomposed("quantize_per_tensor.tensor"), input=each))
        for each in merged
    ]


def of_layers_left(runtime: Runtime) -> list[Json]:
    """Patterns that fail among the layers that XNNPACK turns down, once those are decomposed."""
    when = "rank(input) > 2 and dtype(input) in ['float32', 'float16']"
    reason = (
        "XNNPACK turns the layer down, takes the batched product that it becomes, and cannot convert that;"
        " call .clone(memory_format=torch.contiguous_format) on the layer's input"
    )
    suspects = (
        ([_node(_LINEAR, when=f"{when} and strided(input)")], _TurnedDown(lambda x: x.transpose(0, 1))),
        ([_node(_LINEAR, when=when, input=each) for each in _results_of_attention()], _TurnedDown(_attended)),
    )
    refuses = Limit(Refusal("delegate-fails", reason)).as_json()
    failing = (matches for matches, module in suspects if _left_by(module, (2, 3, 32), runtime) is None)
    if _left_by(_TurnedDown(torch.sigmoid), (2, 3, 32), runtime) is None:
        raise RecorderError("the layer fails with a contiguous input too, so its failures say nothing of strides")
    return [{"match": each | _IN_A_LINEAR, "refuses": refuses} for matches in failing for each in matches]


class _Branching(nn.Module):
    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, x: Tensor) -> Any:
        return torch.cond(x.sum() > 0, lambda y: self.layer(y), lambda y: y.sigmoid(), (x,))


def checks(runtime: Runtime) -> list[Json]:
    """The analyzer's named checks that the delegate calls for."""
    layers = {
        "linear": nn.Linear(4, 4),
        "prelu": nn.PReLU(),
        "elu": nn.ELU(),
        "hardswish": nn.Hardswish(),
        "silu": nn.SiLU(),
        "max_pool2d": nn.MaxPool2d(3, 1, 1),
        "upsample_bilinear2d": nn.Upsample(size=(4, 4), mode="bilinear"),
    }
    failing = [name for name, layer in layers.items() if _left_by(_Branching(layer), (1, 4, 4, 4), runtime) is None]
    failing = [f"aten.{name}{ending}" for name in failing for ending in ("", "_")]
    in_bodies = {
        "name": "layers-in-bodies",
        "operators": {"holders": [f"higher_order.{name}" for name in ("cond", "map_impl", "scan")], "layers": failing},
        "when": "dtype(inputs) in ['float32', 'float16']",
        "reason": "It is inside a branch or a loop, where XNNPACK asks for the layer to be kept whole and then does not"
        " take it. Lowering raises 'was not decomposed or delegated'.",
        "advice": "Compute the layer outside the branch and choose between the results, or write it with plain"
        " operators, as in x @ weight.T + bias.",
    }
    return [in_bodies] if failing else []


def _left_by(module: nn.Module, shape: tuple[int, ...], runtime: Runtime) -> Any:
    """The calls that stay on portable kernels; None if the program fails."""
    inputs = (torch.ones(shape),)
    try:
        return whole.lower(torch.export.export(module.eval(), inputs), inputs, runtime, delegated=True).refusals
    except whole.RefusedError:
        return None
