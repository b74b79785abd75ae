"""Adds the opsets below the exporter's own to a recorded `onnx` profile, from the calls in that recording's journal.

For those, the exporter converts the finished model with ONNX's version converter, before it optimizes it. If that
fails, it only logs, and the file keeps the exporter's own opset.
"""

import argparse
import functools
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx_ir.passes.common import InlinePass, RemoveUnusedNodesPass
from onnxscript import ir
from torch._subclasses import FakeTensorMode
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.onnx._internal.exporter import _constants, _core, _ir_passes, _registration, _tensors

from opcompat_recorder import rule_file
from opcompat_recorder.calls import Call, Symbol, TensorSpec, Value, tensors
from opcompat_recorder.fitting import rules
from opcompat_recorder.fitting.atoms import Atoms
from opcompat_recorder.observing.journal import Journal
from opcompat_recorder.stages import Json, Limit, Refusal

_OWN = _constants.TORCHLIB_OPSET
_LOWER = range(_OWN - 1, 12, -1)
_MOST_CALLS = 8
_USUAL_DTYPES = ("float32", "int64", "bool")
_ENUMS = ("ScalarType", "Layout", "MemoryFormat")

Failures = dict[int, str]
"""By each opset that a call cannot be converted to: why."""


def calls_in(journal: Journal) -> dict[str, list[Call]]:
    """Of each operator that reaches its converter, some calls that differ in more than sizes and dtypes."""
    by_kind: dict[str, dict[Hashable, Call]] = defaultdict(dict)
    for seen in filter(None, journal.answers.values()):
        for step in seen.all_steps:
            fate = step.fates.get("translate")
            if fate and not fate.refusal and not fate.call.is_complex:
                by_kind[fate.call.operator].setdefault(tuple(map(_kind_of, fate.call.arguments.values())), fate.call)
    return {operator: sorted(calls.values(), key=_oddness)[:_MOST_CALLS] for operator, calls in by_kind.items()}


def _kind_of(value: Value) -> Hashable:
    if isinstance(value, TensorSpec):
        return value.dtype, not value.sizes, any(isinstance(size, Symbol) for size in value.sizes)
    if isinstance(value, tuple):
        return frozenset(map(_kind_of, value))
    return value if isinstance(value, str | bool) else type(value).__name__


def _oddness(call: Call) -> tuple[bool, bool]:
    given = tensors(tuple(call.arguments.values()))
    return any(each.dtype not in _USUAL_DTYPES for each in given), any(
        not each.sizes or 0 in each.sizes for each in given
    )


class _Exporter:
    def __init__(self) -> None:
        self._registry = _registration.ONNXRegistry.from_torchlib(_OWN)
        self._sizes = ShapeEnv()
        self._mode = FakeTensorMode(shape_env=self._sizes)
        self._example = functools.cache(self._new_example)

    def _new_example(self, value: Value) -> Any:
        if isinstance(value, TensorSpec):
            with self._mode:
                return torch.empty([self._example(size) for size in value.sizes], dtype=getattr(torch, value.dtype))
        if isinstance(value, Symbol):
            size = self._sizes.create_unbacked_symint()
            torch._check(size >= 2)
            return size
        return value

    def model_of(self, call: Call) -> Any:
        """As the version converter gets it: with functions inlined, and nothing folded."""
        graph, source = ir.Graph([], [], nodes=[], name="call"), torch.fx.Graph()
        model = ir.Model(graph, ir_version=_constants.ONNX_IR_VERSION)
        values: dict[str, Any] = {}
        opset = _core._get_onnxscript_opset(_OWN)

        def argument(value: Value) -> Any:
            if not isinstance(value, TensorSpec | Symbol):
                return list(map(argument, value)) if isinstance(value, tuple) else value
            node = source.placeholder(f"input_{len(values)}")
            node.meta["val"], values[node.name] = self._example(value), _tensors.SymbolicTensor(opset, name=node.name)
            _core._set_shape_type(values[node.name], node.meta["val"], complex_to_float=True)
            graph.inputs.append(values[node.name])
            return node

        target: Any = functools.reduce(getattr, call.operator.split("."), torch.ops)
        positional, keywords = [], {}
        for formal in target._schema.arguments:
            given = argument(call.arguments.get(formal.name))
            if isinstance(given, str) and any(each in str(formal.real_type) for each in _ENUMS):
                given = getattr(torch, given)
            if not formal.kwarg_only:
                positional.append(given)
            elif given is not None:
                keywords[formal.name] = given
        node = source.call_function(target, tuple(positional), keywords)
        results = [self._example(each) for each in call.results]
        is_list = len(results) != 1 or "List" in str(target._schema.returns[0].type)
        node.meta["val"] = results if is_list else results[0]
        node.meta["nn_module_stack"] = {}
        settings = {"constant_farm": {}, "registry": self._registry, "node_name_to_local_functions": {}}
        _core._handle_call_function_node_with_lowering(model, node, values, graph_like=graph, opset=opset, **settings)
        made = values[node.name] if isinstance(values[node.name], Sequence) else [values[node.name]]
        graph.outputs.extend([each for at, each in enumerate(made) if at in call.used] or made[:1])
        _ir_passes.add_opset_imports(model)
        for each in (model, *model.functions.values()):  # a function of another opset would not be inlined
            each.opset_imports[""] = _OWN
        return RemoveUnusedNodesPass()(InlinePass()(model).model).model


def _needs_adapting(model: Any) -> Hashable:
    """All that the converter's answer depends on: the nodes whose operator has changed, and any small integer type."""
    nodes = {
        (
            node.op_type,
            tuple((name, each.value) for name, each in node.attributes.items() if isinstance(each.value, int | str)),
            tuple(bool(each and each.producer() and each.producer().op_type == "Constant") for each in node.inputs[1:]),
        )
        for node in ir.traversal.RecursiveGraphIterator(model.graph)
        if _has_changed(node.op_type)
    }
    dtypes = {each.dtype.name for each in model.graph.inputs} & {"INT8", "UINT8", "INT16", "INT32", "BFLOAT16"}
    return frozenset(nodes), frozenset(dtypes)


@functools.cache
def _has_changed(name: str) -> bool:
    return not onnx.defs.has(name, _OWN) or onnx.defs.get_schema(name, _OWN).since_version > _LOWER[-1]


def _failures(model: onnx.ModelProto) -> Failures:
    """The converter goes down one opset at a time, so what stops it at one stops it for all below."""
    failures: Failures = {}
    for opset in _LOWER:
        try:
            model = onnx.version_converter.convert_version(model, opset)
        except Exception as error:
            return failures | dict.fromkeys(range(_LOWER[-1], opset + 1), _stopped_by(str(error), model))
        if left := next(_unknown_attributes(model, opset), None):
            failures[opset] = f"ONNX's converter leaves {left}, and the file is invalid"
    return failures


def _stopped_by(error: str, model: onnx.ModelProto) -> str:
    named = [node.op_type for node in model.graph.node if re.search(rf"\b{node.op_type}\b", error)]
    cause = f"has no older form of {named[0]}" if named else f"raises '{error.rpartition('failed: ')[2].strip()[:120]}'"
    return f"ONNX's converter {cause}, so the exporter logs a warning and the file stays at opset {_OWN}"


def _unknown_attributes(model: onnx.ModelProto, opset: int) -> Iterator[str]:
    for node in model.graph.node:
        if not node.domain and onnx.defs.has(node.op_type, opset):
            known = onnx.defs.get_schema(node.op_type, opset).attributes
            yield from (f"{each.name} on {node.op_type}" for each in node.attribute if each.name not in known)


def _limits(calls: Sequence[Call], reasons: Sequence[str | None]) -> Iterator[Limit]:
    passing = rules.bits(reason is None for reason in reasons)
    if not passing:
        yield Limit(Refusal("conversion-fails", str(reasons[0])))
        return
    for reason in filter(None, dict.fromkeys(reasons)):
        atoms, refusal = Atoms(calls), Refusal("conversion-fails", reason)
        found, left = rules.cover(atoms, rules.bits(each == reason for each in reasons), passing)
        if found:
            yield Limit(refusal, rules.either(found))
        if left:
            yield Limit(refusal, rules.enclose(atoms, left, passing).text, sure=False)


def lines_of(calls: Mapping[str, Sequence[Call]], converted: Sequence[str]) -> dict[str, Json]:
    exporter, lines = _Exporter(), {}
    known: dict[Hashable, Failures] = {}
    for operator in converted:
        tried = []
        for call in calls.get(operator, ()):
            try:
                model = exporter.model_of(call)
            except Exception:  # the call was translated in its program, so this tells nothing about the exporter
                continue
            if (key := _needs_adapting(model)) not in known:
                known[key] = _failures(ir.to_proto(model))
            tried.append((call, known[key]))
        for opset in _LOWER:
            if not tried:
                limits = [Limit(Refusal("unrecorded", "no call of it was converted to an older opset"), sure=False)]
            else:
                limits = list(_limits([call for call, _ in tried], [failures.get(opset) for _, failures in tried]))
            if limits:
                lines[f"opset{opset}:{operator}"] = {"refuses": [each.as_json() for each in limits]}
    return lines


def derived_variants(profile_id: str) -> Json:
    """Kept beside `profile.json`, which the profile's own recording writes. Its stage comes before the converters."""
    lower = [f"opset{each}" for each in reversed(_LOWER)]
    stage = {"name": "downgrade", "rules": f"{profile_id}/downgrade", "onlyIn": lower, "keepsSideEffects": True}
    return {"derivedVariants": dict.fromkeys(lower, f"opset{_OWN}"), "stages": [stage]}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m opcompat_recorder.backends.onnx.downgrade", description=__doc__)
    parser.add_argument("journal", type=Path, help="such as WORK/torch-2.16.0_.../onnx@2.16.journal")
    parser.add_argument("--output", type=Path, default=rule_file.PROFILES, help="default: the bundled profiles")
    options = parser.parse_args()
    folder = options.output / options.journal.stem
    # Arithmetic on sizes becomes operators that every opset has.
    converted = [name for name in rule_file.read(folder / "translate.json") if ":" not in name and name.count(".") == 2]
    rule_file.write(folder / "downgrade.json", lines_of(calls_in(Journal(options.journal)), converted))
    rule_file.write(folder / "derived.json", derived_variants(folder.name))


if __name__ == "__main__":
    main()
