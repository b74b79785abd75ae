"""The profile of OpenVINO."""

import itertools
from collections.abc import Iterator
from functools import cached_property, partial
from importlib.metadata import version
from operator import attrgetter
from typing import Any

import torch
from torch import Tensor
from torch.fx import Graph, GraphModule

from opcompat_recorder.backends.backend import release
from opcompat_recorder.backends.converters import boundary, combinations, structure
from opcompat_recorder.backends.converters.combinations import Combination, call
from opcompat_recorder.backends.converters.converter import Converter
from opcompat_recorder.backends.converters.openvino.toolchain import OpenVinoToolchain
from opcompat_recorder.backends.converters.toolchain import Enter
from opcompat_recorder.samples.sample import Dynamic
from opcompat_recorder.stages import NO_CONVERTER, Json

_WORDING = {
    "feedsByName": True,
    "customOperators": "Pass a ConversionExtension for it in the extension argument of openvino.convert_model.",
    "predicates": {
        "no-converter": "has no conversion rule",
        "no-kernel": "is converted, and then compile_model fails for the CPU",
        "kernel-refuses": "is compiled, and then fails when the model runs",
    },
}
_LOST_STATE = "OpenVINO makes a constant of it, so every run starts from the values that it was exported with."
_STAYS_INTEGER = "OpenVINO leaves a dequantized weight in its integer dtype."
_DROPS_THE_SLICE = (
    "OpenVINO drops a slice that starts at 0 before a gather, and fails if a weight tells it the size that was sliced."
    " Take the slice with index_select."
)
_FIRST_PARTS = [
    ("aten.slice.Tensor", "start in [None, 0] and step == 1"),
    ("aten.narrow.default", "start == 0"),
    ("aten.split.Tensor", "used(0)"),
    ("aten.split_with_sizes.default", "used(0)"),
    ("aten.chunk.default", "used(0)"),
]
# The layers whose weights PT2E quantizes, each with the rank of its input and weight.
_LAYERS = {
    "aten.conv1d.default": 3,
    "aten.conv2d.default": 4,
    "aten.conv3d.default": 5,
    "aten.conv_transpose1d.default": 3,
    "aten.conv_transpose2d.input": 4,
    "aten.linear.default": 2,
}
_CONVOLUTION_IN_A_BRANCH = {
    "name": "layers-in-bodies",
    "operators": {"holders": ["higher_order.cond"], "layers": [name for name in _LAYERS if "conv" in name]},
    "when": "kind(bias) == 'tensor'",
    "reason": "OpenVINO mishandles a convolution with a bias inside torch.cond."
    " The conversion may fail, or the model may give wrong results.",
    "advice": "Compute both branches before the torch.cond, and choose between their results with torch.where.",
    "uncertain": True,
}


class _Branches(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layer = torch.nn.Conv2d(4, 4, 3, padding=1)

    def forward(self, x: Tensor) -> Any:
        return torch.cond(x.sum() > 0, lambda y: self.layer(y) + y, lambda y: self.layer(y), (x.cos(),))


class OpenVino(Converter):
    name = "openvino"
    title = "OpenVINO"
    package = "openvino"
    version = release(version("openvino"))
    first_stage = "read"
    # It makes every size of every input dynamic, whatever the program says.
    dynamic = (Dynamic.SIZE_ARGUMENTS, Dynamic.NUMBERS)

    def __init__(self) -> None:
        super().__init__(OpenVinoToolchain())

    def settings(self) -> dict[str, Json]:
        refused = combinations.refused(self.toolchain, _quantized_layers(), _STAYS_INTEGER)
        doubted = combinations.refused(self.toolchain, _gathers_from_slices(), _DROPS_THE_SLICE, sure=False)
        found: dict[str, Json] = {name: {"patterns": refused[name] + doubted[name]} for name in self.toolchain.kinds}
        found["convert"] |= {"checks": [boundary.lost_state(_LOST_STATE)]}
        if self.toolchain.stops_of([lambda: torch.export.export(_Branches(), (torch.ones(2, 4, 6, 6),))])[0]:
            found["convert"]["checks"].append(_CONVOLUTION_IN_A_BRANCH)
        return found | {"": _WORDING}

    def decomposed(self) -> frozenset[str]:
        return frozenset()

    def has_converter(self, operator: str) -> bool:
        """Its table is in C++."""
        return operator not in self._unknown_arithmetic

    @cached_property
    def _unknown_arithmetic(self) -> set[str]:
        stops = self.toolchain.attempts([partial(_convert_arithmetic, name) for name in structure.ARITHMETIC])
        return {
            name
            for name, stop in zip(structure.ARITHMETIC, stops, strict=True)
            if stop and stop.kind == NO_CONVERTER.kind
        }


def _quantized_layers() -> Iterator[Combination]:
    per_channel = (torch.full((4,), 0.1), torch.zeros(4, dtype=torch.int64), 0)
    for kind, settings in {"tensor": (0.1, 0), "channel": per_channel}.items():
        dequantize = f"quantized_decomposed.dequantize_per_{kind}.default"
        for (layer, rank), bias in itertools.product(_LAYERS.items(), (torch.ones(4), None)):
            when = f"kind(bias) == '{'none' if bias is None else 'tensor'}'"
            stored = (torch.ones([4] * rank, dtype=torch.int8), *settings, *combinations.INT8)
            match = call([layer], when, weight=call([dequantize], "constant(input)"))
            yield Combination(match, partial(_apply, layer, dequantize, stored, bias), (4,) * rank)


def _apply(layer: str, dequantize: str, stored: tuple[Any, ...], bias: Tensor | None, x: Tensor) -> Tensor:
    apply, restore = (attrgetter(name)(torch.ops) for name in (layer, dequantize))
    return combinations.rounded(apply(combinations.rounded(x), restore(*stored), bias))


def _gathers_from_slices() -> Iterator[Combination]:
    """Along another dimension than the sliced one. No weight tells the size of the first."""
    gathers = ["aten.gather.default", "aten.take_along_dim.default"]
    for dim, (operator, is_first) in itertools.product((1, 2, 3), _FIRST_PARTS):
        is_sliced = f"rank(self) > {dim} and dim in [{dim}, {dim} - rank(self)]"
        part = call([operator], f"{is_sliced} and {is_first} and size(output, dim) != size(self, dim)")
        match = call(gathers, f"not ({is_sliced})", self_=part)
        yield Combination(match, partial(_gather_from_a_part, operator, dim), (3, 4, 4, 4))


def _gather_from_a_part(operator: str, dim: int, x: Tensor) -> Tensor:
    whole = torch.nn.functional.linear(x, torch.ones(4, 4)).movedim(-1, dim)
    parts = {
        "aten.slice.Tensor": lambda: whole[(slice(None),) * dim + (slice(2),)],
        "aten.narrow.default": lambda: whole.narrow(dim, 0, 2),
        "aten.split.Tensor": lambda: whole.split(2, dim)[0],
        "aten.split_with_sizes.default": lambda: whole.split([2, 2], dim)[0],
        "aten.chunk.default": lambda: whole.chunk(2, dim)[0],
    }
    part: Tensor = parts[operator]()
    return part.gather(0, part.argmax(0, keepdim=True))


def _convert_arithmetic(name: str, enter: Enter) -> None:
    from openvino import convert_model
    from openvino.frontend.pytorch.fx_decoder import TorchFXPythonDecoder

    graph = Graph()
    x = graph.placeholder("x")
    x.meta["val"] = torch.ones(3)
    size = graph.call_function(torch.ops.aten.sym_size.int, (x, 0))
    graph.output((graph.call_function(structure.ARITHMETIC[name], (size, size)),))
    with enter("convert"):
        convert_model(TorchFXPythonDecoder(GraphModule({}, graph)))
