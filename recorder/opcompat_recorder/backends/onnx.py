"""PyTorch's ONNX exporter: its lowering, its dispatcher and the converters of onnxscript."""

import operator
from collections.abc import Mapping
from functools import cached_property
from typing import Any
from unittest import mock

import onnxscript
from onnxscript import ir
from torch.export import ExportedProgram
from torch.fx import Node
from torch.onnx import _constants
from torch.onnx._internal.exporter import _core, _decomp, _dispatching, _registration

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import (
    NO_CONVERTER,
    Backend,
    Converter,
    Lowered,
    Refusal,
    release,
    torch_version,
)
from opcompat_recorder.observing.errors import summary_of

_FIRST_OPSET = 18
_REAL_ONLY = ("complex(inputs)", "its converter takes real inputs only")
_COMPLEX_ONLY = ("not complex(inputs)", "its converter takes complex inputs only")


class Onnx(Backend):
    name = "onnx"
    version = release(torch_version())

    def __init__(self, opset: int = _constants.ONNX_DEFAULT_OPSET) -> None:
        self._opset = opset
        self._registry = _registration.ONNXRegistry.from_torchlib(opset)

    def header(self) -> dict[str, Any]:
        return {
            "title": "ONNX",
            "unsupported": "blocks",
            "keepsSideEffects": True,
            "feedsByName": True,
            "defaultVariant": f"opset{self._opset}",
            "customOperators": "Pass a translation for it in custom_translation_table of torch.onnx.export.",
            "recordedWith": {"torch": torch_version(), "onnxscript": onnxscript.__version__},
        }

    def variants(self) -> Mapping[str, Backend]:
        return {f"opset{opset}": Onnx(opset) for opset in range(_FIRST_OPSET, _constants.ONNX_MAX_OPSET + 1)}

    def differs_from(self, base: Backend) -> frozenset[str]:
        assert isinstance(base, Onnx)
        ours, theirs = ({n: [d.opset_introduced for d in ds] for n, ds in b._functions.items()} for b in (self, base))
        return frozenset(name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name))

    @cached_property
    def _functions(self) -> dict[str, list[Any]]:
        targets = (each.fx_target for found in self._registry.functions.values() for each in found)
        return {operators.name_of(each): found for each in targets if (found := self._registry.get_decomps(each))}

    @cached_property
    def _converters(self) -> dict[str, Converter]:
        conditions = {(False,): [_REAL_ONLY], (True,): [_COMPLEX_ONLY], (False, True): []}
        kinds = {name: tuple(sorted({each.is_complex for each in found})) for name, found in self._functions.items()}
        return {name: Converter(conditions[kind]) for name, kind in kinds.items()} | {"operator.getitem": Converter()}

    def converters(self) -> Mapping[str, Converter]:
        return self._converters

    def converter_is_certain(self, operator: str) -> bool:
        return False  # a converter is code, and may raise

    def decomposed(self) -> frozenset[str]:
        registered = set(_decomp.get_onnx_implemented_overloads(self._registry))
        return frozenset(map(operators.name_of, _decomp.create_onnx_friendly_decomposition_table(registered)))

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        lowered = _core._prepare_exported_program_for_export(program, registry=self._registry)
        refusals: dict[Node, Refusal] = {}
        translate = _core._handle_call_function_node_with_lowering

        def translate_or_note(model: Any, node: Node, values: dict[str, Any], **options: Any) -> None:
            try:
                translate(model, node, values, **options)
            except Exception as error:
                refusals[node] = self._refusal(node, error)
                values[node.name] = _stand_in(node.name, node.meta.get("val"))

        with mock.patch.object(_core, "_handle_call_function_node_with_lowering", translate_or_note):
            _core._exported_program_to_onnx_program(lowered, registry=self._registry)
        return Lowered(
            lowered.graph, {node: why for node, why in refusals.items() if node.target is not operator.getitem}
        )

    def _refusal(self, node: Node, error: Exception) -> Refusal:
        if _dispatching.dispatch(node, self._registry)[0] is not None:
            return Refusal("converter-fails", summary_of(error))
        converter = self._converters.get(operators.name_of(node.target))
        return Refusal("condition-not-met", converter.refusals[0][1]) if converter else NO_CONVERTER


def _stand_in(name: str, value: Any) -> Any:
    """What a refused node would have produced, so that the nodes after it are still asked."""
    if isinstance(value, list | tuple):
        return [_stand_in(f"{name}__{index}", item) for index, item in enumerate(value)]
    result = ir.Value(name=name)
    if value is not None:
        _core._set_shape_type(result, value, complex_to_float=True)
    return result
