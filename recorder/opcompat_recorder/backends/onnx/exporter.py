"""PyTorch's ONNX exporter: its lowering, its dispatcher and the converters of onnxscript."""

import operator
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any
from unittest import mock

import onnxscript
import torch
from onnxscript import ir
from torch.export import ExportedProgram
from torch.fx import Node
from torch.onnx import _constants
from torch.onnx._internal.exporter import _core, _decomp, _dispatching, _registration

from opcompat_recorder import operators, whole_programs
from opcompat_recorder.backends.backend import Backend, Lowered, Observed, release, torch_version
from opcompat_recorder.backends.onnx import schemas
from opcompat_recorder.backends.onnx.translation import Translation
from opcompat_recorder.observing.errors import of_the_backend
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.stages import NO_CONVERTER, Json, Limit, Refusal, Stage, refused_when

_FIRST_OPSET = 18
_REAL_ONLY = refused_when("complex(inputs)", "its converter takes real inputs only")
_COMPLEX_ONLY = refused_when("not complex(inputs)", "its converter takes complex inputs only")
_FOLDED = "not numel(inputs) > 8192"
"""The optimizer leaves a call on a larger constant in the model."""
_VARIANCE_OF_A_SCALAR = {
    "name": "saved-calls",
    "operators": {"refused": ["aten.std", "aten.std_mean", "aten.var", "aten.var_mean"]},
    "when": "rank(self) == 0 and correction != 0 and unbiased != False",
    "reason": "The exporter raises on the variance of a scalar.",
    "advice": "Give the scalar a dimension first, as with x.reshape(1).",
}
_LOST_STATE = {
    "name": "updated-buffers",
    "reason": "An ONNX model keeps nothing between runs, so every run starts from the values"
    " that it was exported with.",
    "advice": "Take the state as an argument of forward and return its new value, for the caller to pass in again.",
}


class Onnx(Backend):
    name = "onnx"
    version = release(torch_version())

    def __init__(self, opset: int = _constants.ONNX_DEFAULT_OPSET, base: Backend | None = None) -> None:
        self._opset, self._base = opset, base or self
        self._registry = _registration.ONNXRegistry.from_torchlib(opset)
        self._translation = Translation(opset, self._registry)

    def versions(self) -> dict[str, str]:
        return {"torch": torch_version(), "onnxscript": onnxscript.__version__}

    def observing_code(self) -> list[Any]:
        return [Onnx, Translation, schemas]

    def stages(self) -> Sequence[Stage]:
        return (
            Stage("decompose", lowers=True, further_keys=whole_programs.further_keys(self._base)),
            Stage("translate", self._converters, NO_CONVERTER, lowers=True),
            Stage("verify", schemas.limits(self._opset)),
        )

    def profiles(self) -> list[Json]:
        decompose, translate, verify = self.stages()
        checks: list[Json] = [_LOST_STATE] if self._loses_state() else []
        checks += [_VARIANCE_OF_A_SCALAR] if _optimizer_fails_on_a_variance() else []
        stages = [
            self.described(decompose, keepsSideEffects=True, checks=whole_programs.checks(self)),
            self.described(translate, converts=True, keepsSideEffects=True, gives="onnx", checks=checks),
            self.described(verify, dialect="onnx", foldsConstants=_FOLDED),
        ]
        settings = {
            "feedsByName": True,
            "variants": [f"opset{each}" for each in self._opsets()],
            "defaultVariant": f"opset{self._opset}",
            "customOperators": "Pass a translation for it in custom_translation_table of torch.onnx.export.",
            "predicates": {"invalid-types": "breaks ONNX's type rules, so the export succeeds and no runtime loads it"},
            "advice": {"invalid-types": "Compute this call in one of those dtypes, and cast the result back."},
        }
        return [self.profile("ONNX", stages, **settings)]

    def _loses_state(self) -> bool:
        program = torch.export.export(whole_programs.Counter(in_buffer=True), (torch.ones(2, 3, 16),))
        graph = torch.onnx.export(program, verbose=False, dynamo=True).model.graph
        return len(graph.inputs) == len(graph.outputs) == 1

    @staticmethod
    def _opsets() -> range:
        return range(_FIRST_OPSET, _constants.ONNX_MAX_OPSET + 1)

    def variants(self) -> Mapping[str, Backend]:
        return {f"opset{opset}": Onnx(opset, self) for opset in self._opsets() if opset != self._opset}

    def differs_from(self, base: Backend) -> frozenset[str]:
        assert isinstance(base, Onnx)
        ours, theirs = ({n: [d.opset_introduced for d in ds] for n, ds in b._functions.items()} for b in (self, base))
        rules = [ours | schemas.limits(self._opset), theirs | schemas.limits(base._opset)]
        return frozenset(name for name in rules[0].keys() | rules[1].keys() if rules[0].get(name) != rules[1].get(name))

    @cached_property
    def _functions(self) -> dict[str, list[Any]]:
        targets = (each.fx_target for found in self._registry.functions.values() for each in found)
        return {operators.name_of(each): found for each in targets if (found := self._registry.get_decomps(each))}

    @cached_property
    def _converters(self) -> dict[str, list[Limit]]:
        conditions = {(False,): [_REAL_ONLY], (True,): [_COMPLEX_ONLY], (False, True): []}
        kinds = {name: tuple(sorted({each.is_complex for each in found})) for name, found in self._functions.items()}
        return {name: conditions[kind] for name, kind in kinds.items()} | {"operator.getitem": []}

    def is_settled(self, operator: str) -> bool:
        return operator not in self._converters  # a converter is code, and may raise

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

    def observe(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Observed:
        lowered = self.lower(program, inputs)
        calls = [node for node in lowered.graph.nodes if node.op == "call_function"]
        seen = {node: Observation(operators.call_at(node), lowered.refusals.get(node)) for node in calls}
        seen |= self._translation.of([node for node in calls if node not in lowered.refusals])
        return Observed(lowered.graph, {node: {"translate": each} for node, each in seen.items()})

    def _refusal(self, node: Node, error: Exception) -> Refusal:
        if _dispatching.dispatch(node, self._registry)[0] is not None:
            return Refusal("converter-fails", of_the_backend(error))
        limits = self._converters.get(operators.name_of(node.target))
        return limits[0].refusal if limits else NO_CONVERTER


def _stand_in(name: str, value: Any) -> Any:
    """What a refused node would have produced, so that the nodes after it are still asked."""
    if isinstance(value, list | tuple):
        return [_stand_in(f"{name}__{index}", item) for index, item in enumerate(value)]
    result = ir.Value(name=name)
    if value is not None:
        _core._set_shape_type(result, value, complex_to_float=True)
    return result


def _optimizer_fails_on_a_variance() -> bool:
    """Samples stop before the optimizer, which runs last in an export."""
    program = torch.export.export(whole_programs.Program(lambda x: x.var(0)), (torch.ones(()),))
    torch.onnx.export(program, verbose=False, dynamo=True, optimize=False)
    try:
        torch.onnx.export(program, verbose=False, dynamo=True)
    except Exception:
        return True
    return False
