"""Which ONNX operators the exporter writes for a call, once it has inlined functions and folded constants."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import onnx
import torch
from onnxscript import ir
from torch.fx import Node
from torch.onnx._internal.exporter import _constants, _core, _ir_passes, _onnx_program, _tensors

from opcompat_recorder import operators
from opcompat_recorder.backends.onnx import schemas
from opcompat_recorder.calls import Call, Symbol, TensorSpec, Unknown, Value, tensors
from opcompat_recorder.conditions import holds
from opcompat_recorder.observing.observation import FromArgument, FromStep, Nowhere, Observation, Source, Step

_TRANSLATE = _core._handle_call_function_node_with_lowering
_READ_SIZES = ("Shape", "Size")


class Translation:
    """Calls are translated side by side, each from inputs of its own, so that every ONNX node has one owner."""

    def __init__(self, opset: int, registry: Any) -> None:
        self._opset, self._registry = opset, registry
        self._met: set[Hashable] = set()

    def of(self, nodes: Sequence[Node]) -> dict[Node, Observation]:
        """Only of calls that are unlike all before. A model's time goes into its first layer of each kind."""
        novel: dict[Hashable, Node] = {}
        for node in nodes:
            call = operators.call_at(node)
            if hasattr(node.target, "_schema") and tensors(call.results) and not call.is_complex:
                novel.setdefault(_kind_of(call), node)
        wanted = [node for kind, node in novel.items() if kind not in self._met]
        self._met.update(novel)
        return self._translated(wanted)

    def _translated(self, nodes: Sequence[Node]) -> dict[Node, Observation]:
        if not nodes:
            return {}
        try:
            model, sources, ends = self._model(nodes)
        except Exception:  # the call was translated in its program, so this tells nothing about the exporter
            half = len(nodes) // 2
            return self._translated(nodes[:half]) | self._translated(nodes[half:]) if half else {}
        found = {node: self._observation(node, model.graph.outputs[at], sources) for node, at in ends.items()}
        return {node: seen for node, seen in found.items() if seen}

    def _model(self, nodes: Sequence[Node]) -> tuple[Any, dict[str, Source], dict[Node, slice]]:
        graph = ir.Graph([], [], nodes=[], name="calls")
        model = ir.Model(graph, ir_version=_constants.ONNX_IR_VERSION)
        sources: dict[str, Source] = {}
        ends = {}
        opset = _core._get_onnxscript_opset(self._opset)
        for node in nodes:
            values: dict[str, Any] = {}
            for name, given in operators.by_name(node.target, node.args, node.kwargs).items():
                is_list = isinstance(given, list | tuple)
                for index, each in enumerate(given if is_list else [given]):
                    if isinstance(each, Node) and each.name not in values:
                        values[each.name] = value = _tensors.SymbolicTensor(opset, name=f"input_{len(graph.inputs)}")
                        _core._set_shape_type(value, each.meta["val"], complex_to_float=True)
                        graph.inputs.append(value)
                        if isinstance(each.meta["val"], torch.Tensor):
                            sources[value.name] = FromArgument(name, index if is_list else None)
            settings = {"constant_farm": {}, "registry": self._registry, "node_name_to_local_functions": {}}
            _TRANSLATE(model, node, values, graph_like=graph, opset=opset, **settings)
            made = values[node.name] if isinstance(values[node.name], Sequence) else [values[node.name]]
            call = operators.call_at(node)
            read = [each for at, each in enumerate(made) if at in call.used] or made[:1]
            copies = [ir.Node("", "Identity", [each]) for each in read]
            for at, copy in enumerate(copies):
                copy.outputs[0].name = f"output_{len(graph.outputs) + at}"
            graph.extend(copies)
            ends[node] = slice(len(graph.outputs), len(graph.outputs) + len(copies))
            graph.outputs.extend(each.outputs[0] for each in copies)
        _ir_passes.add_opset_imports(model)
        for each in (model, *model.functions.values()):  # a function of another opset would not be inlined
            each.opset_imports[""] = self._opset
        program = _onnx_program.ONNXProgram(model, None)
        program.optimize()
        return ir.from_proto(onnx.shape_inference.infer_shapes(ir.to_proto(program.model))), sources, ends

    def _observation(self, node: Node, outputs: Sequence[Any], inputs: Mapping[str, Source]) -> Observation | None:
        call, sources = operators.call_at(node), dict(inputs)
        steps: list[Step] = []
        for each in _needed_for(outputs):
            given = [sources.get(value.name, Nowhere.CONSTANT) if value else None for value in each.inputs]
            results = tuple(map(_described, each.outputs))
            is_from_data = each.op_type not in _READ_SIZES and any(
                isinstance(s, FromStep | FromArgument) for s in given
            )
            if each.op_type == "Identity":
                sources[each.outputs[0].name] = given[0] or Nowhere.CONSTANT
            elif each.domain or each.op_type not in schemas.schemas(self._opset):
                return None
            elif is_from_data or (each.inputs and any("float" in tensor.dtype for tensor in tensors(results))):
                many = len(results) > 1
                sources |= {v.name: FromStep(len(steps), at if many else None) for at, v in enumerate(each.outputs)}
                steps.append(self._step(each, given, results))
        if any(Unknown.ANYTHING in (*step.call.arguments.values(), *step.call.results) for step in steps):
            return None
        returned = (sources.get(outputs[0].name, Nowhere.CONSTANT),) if len(call.results) == 1 else ()
        return Observation(call, None, tuple(steps), returned)

    def _step(self, node: Any, given: Sequence[Source | None], results: tuple[Value, ...]) -> Step:
        formals = schemas.schemas(self._opset)[node.op_type].inputs
        arguments: dict[str, Value] = {}
        sources = {}
        for position, formal in enumerate(formals[: len(given)]):
            is_variadic = formal.option == onnx.defs.OpSchema.FormalParameterOption.Variadic
            places = [at for at in range(position, len(given) if is_variadic else position + 1) if given[at]]
            if places:
                values = tuple(_described(node.inputs[at]) for at in places)
                arguments[formal.name] = values if is_variadic and Unknown.ANYTHING not in values else values[0]
                sources[formal.name] = tuple(given[at] or Nowhere.CONSTANT for at in places)
        modes = {name: each.value for name, each in node.attributes.items() if isinstance(each.value, str)}
        call = Call(f"onnx.{node.op_type}", arguments | modes, results[:3], frozenset({0}))
        limits = schemas.limits(self._opset)[call.operator]
        refusal = next((each.refusal for each in limits if holds(each.when, call)), None)
        return Step(call, sources, len(results) > 1, {"verify": Observation(call, refusal)})


def _needed_for(outputs: Sequence[Any]) -> list[Any]:
    """In the order of a walk back from the outputs, which is the same wherever the call stands in the graph."""
    found: dict[Any, None] = {}

    def visit(value: Any) -> None:
        if value is not None and (node := value.producer()) is not None and node not in found:
            for each in node.inputs:
                visit(each)
            found[node] = None

    for output in outputs:
        visit(output)
    return list(found)


def _described(value: Any) -> Value:
    """A sequence stands for its items. Type rules and kernels go by dtype, so shapes are not kept."""
    dtype = value.dtype or (value.const_value.dtype if value.const_value is not None else None)
    name = schemas.DTYPES.get(dtype.name.lower()) if dtype else None
    return TensorSpec(name, Unknown.STATIC) if name else Unknown.ANYTHING


def _kind_of(call: Call) -> Hashable:
    def of(value: Value) -> Hashable:
        if isinstance(value, TensorSpec):
            is_dynamic = any(isinstance(size, Symbol) for size in value.sizes)
            return value.dtype, min(len(value.sizes), 5), 0 in value.sizes, is_dynamic
        if isinstance(value, tuple):
            return frozenset(map(of, value)), min(len(value), 4)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return type(value).__name__, value if value in (0, 1) else value > 0
        return Symbol if isinstance(value, Symbol) else value

    return call.operator, call.used if len(call.results) < 4 else None, *map(of, call.arguments.values())
