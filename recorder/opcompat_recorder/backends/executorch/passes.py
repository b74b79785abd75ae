"""What the passes of `to_edge` do to a call. A small program decides whether the installed version has each."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch
from executorch.exir import EdgeCompileConfig, to_edge
from torch import Tensor

from opcompat_recorder import operators
from opcompat_recorder.backends.executorch import edge
from opcompat_recorder.calls import Call, Symbol, TensorSpec, Value, tensors
from opcompat_recorder.stages import Json
from opcompat_recorder.whole_programs import Program

aten = torch.ops.aten
_PAIR = ["self", "other"]
_PROMOTERS: dict[str, tuple[list[str], Callable[[Tensor], Tensor]]] = {
    "aten.add.Tensor": (_PAIR, lambda x: x + x.argsort()),
    "aten.sub.Tensor": (_PAIR, lambda x: x - x.argsort()),
    "aten.mul.Tensor": (_PAIR, lambda x: x * x.argsort()),
    "aten.div.Tensor": (_PAIR, lambda x: x / x.argsort()),
    "aten.div.Tensor_mode": (_PAIR, lambda x: x.div(x.argsort(), rounding_mode="floor")),
    "aten.minimum.default": (_PAIR, lambda x: x.minimum(x.argsort())),
    "aten.maximum.default": (_PAIR, lambda x: x.maximum(x.argsort())),
    "aten.cat.default": (["tensors"], lambda x: torch.cat([x, x.argsort()])),
}
_SAME_LAYOUT = (
    "(memory_format in [None, 'preserve_format'] or channels_last(self) == (memory_format == 'channels_last'))"
)
_NO_OPS: dict[str, tuple[str, Callable[[Tensor], Tensor]]] = {
    "aten.slice.Tensor": ("shape(self) == shape(output) and not dynamic(self)", lambda x: aten.slice(x, 0, 0, 9).cos()),
    "aten._to_copy.default": (f"dtype(self) == dtype(output) and {_SAME_LAYOUT}", lambda x: aten._to_copy(x).cos()),
}
CAST = "aten._to_copy.default"


def _edge_operators(code: Callable[[Tensor], Tensor]) -> set[str]:
    program = torch.export.export(Program(code), (torch.ones(2, 3),))
    graph = to_edge(program, compile_config=EdgeCompileConfig(_check_ir_validity=False)).exported_program().graph
    return {edge.before_edge(operators.name_of(node.target)) for node in graph.nodes if node.op == "call_function"}


@functools.cache
def promoted() -> dict[str, list[str]]:
    """The operators whose operands are first cast to the result's dtype, each with the names of those."""
    return {name: operands for name, (operands, code) in _PROMOTERS.items() if CAST in _edge_operators(code)}


@functools.cache
def further_keys() -> dict[str, Json]:
    """For the edge stage's lines."""
    found: dict[str, Json] = {name: {"promotes": operands} for name, operands in promoted().items()}
    for name, (when, code) in _NO_OPS.items():
        if name not in _edge_operators(code):
            found[name] = {"lowerings": [{"when": when, "returns": "self"}, {"kept": True}]}
    return found | {name: {"lowerings": [{}]} for name in edge.ASSERTIONS if name != "aten._assert_async.msg"}


def with_casts(call: Call) -> Call:
    """The call as it is once its operands are cast, and its Python numbers made tensors."""
    names, results = promoted().get(call.operator, ()), tensors(call.results)

    def cast(value: Any) -> Value:
        if isinstance(value, tuple):
            return tuple(map(cast, value))
        if isinstance(value, int | float | Symbol):
            return TensorSpec(results[0].dtype, ())
        return replace(value, dtype=results[0].dtype) if isinstance(value, TensorSpec) else value

    if not names or not results:
        return call
    return replace(
        call, arguments={name: cast(each) if name in names else each for name, each in call.arguments.items()}
    )
