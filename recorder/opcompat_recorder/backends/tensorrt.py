"""Torch-TensorRT's own lowering and support check, run with no GPU."""

import contextlib
import importlib
import operator
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any
from unittest import mock

import torch
from torch.export import ExportedProgram
from torch.fx import Node

from opcompat_recorder import operators, whole_programs
from opcompat_recorder.backends import tensorrt_conditions
from opcompat_recorder.backends.backend import Backend, Lowered, Observed, has_settled_symbol, release, torch_version
from opcompat_recorder.backends.tensorrt_stand_in import import_torch_tensorrt
from opcompat_recorder.conditions import holds
from opcompat_recorder.observing.errors import of_the_backend
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.stages import DYNAMIC_SHAPE, NO_CONVERTER, Json, Limit, Refusal, Stage, refused_when

_COMPLEX_REWRITE = Limit(
    Refusal("lowering-fails", "an error, as it rewrites all connected complex calls to real ones at once"),
    "(complex(inputs) or complex(outputs)) and not constant(inputs)",
    sure=False,
)
# From its source: only a real engine would show it.
_DOUBLE_CONSTANT = Limit(
    Refusal("converter-fails", "an error on a float64 weight, unless truncate_double=True is set"),
    "'float64' in dtypes(constants(inputs)) and dtype(output) == 'float64' and max(ranks(constants(inputs))) > 0",
)


class _Lowered(Exception):  # noqa: N818
    """Stops the real entry point where it hands over the lowered graph."""


class TensorRt(Backend):
    name = "tensorrt"
    rewrites_complex = True

    def __init__(self) -> None:
        self._full_version = import_torch_tensorrt().__version__.split("+")[0]
        self.version = release(self._full_version)
        self._dynamo: Any = importlib.import_module("torch_tensorrt.dynamo")
        self._registry = self._dynamo.conversion.DYNAMO_CONVERTERS

    def versions(self) -> dict[str, str]:
        return {"torch": torch_version(), "torch-tensorrt": self._full_version}

    def stages(self) -> Sequence[Stage]:
        decompose = Stage("decompose", lowers=True, falls_back=True, further_keys=whole_programs.further_keys(self))
        return decompose, Stage("convert", self._converters, NO_CONVERTER, falls_back=True)

    def profiles(self) -> list[Json]:
        support = self._dynamo.partitioning._global_partitioner.TorchTensorRTOperatorSupport
        transfers = [{"name": "device-transfers", "values": ["cuda"]}]
        partition = {
            "partitioner": "fast",
            "minBlockSize": 5,
            "engines": "_run_on_acc_",
            "fallbacks": "_run_on_gpu_",
        }
        decompose, convert = self.stages()
        stages = [
            self.described(decompose, refuses=[_COMPLEX_REWRITE.as_json()], checks=whole_programs.checks(self)),
            self.described(
                convert,
                converts=True,
                foldsConstants="True",
                partition=partition,
                refuses=[_DOUBLE_CONSTANT.as_json()],
                checks=transfers if hasattr(support, "_is_explicit_non_target_region") else [],
            ),
        ]
        advice = "Register a converter for it with dynamo_tensorrt_converter, or wrap it as a plugin."
        return [self.profile("Torch-TensorRT", stages, fallsBackTo="PyTorch", customOperators=advice)]

    @cached_property
    def _candidates(self) -> dict[str, list[Any]]:
        found: dict[str, list[Any]] = {}
        for registry in self._registry.registries:
            for target, candidates in registry.items():
                if not isinstance(target, torch._ops.OpOverloadPacket):  # no saved call has such a target
                    found.setdefault(operators.name_of(target), []).extend(candidates)
        return found

    def _has_validator(self, name: str) -> bool:
        return any(each.capability_validator is not type(each).capability_validator for each in self._candidates[name])

    @cached_property
    def _converters(self) -> dict[str, list[Limit]]:
        def limits(name: str, candidates: list[Any]) -> list[Limit]:
            restated = tensorrt_conditions.refusals(self.version, name, self._has_validator(name))
            is_static = not any(each.supports_dynamic_shapes for each in candidates)
            static_only = [Limit(DYNAMIC_SHAPE, "dynamic(inputs) or dynamic(outputs)")] if is_static else []
            return [refused_when(*each) for each in restated] + static_only

        return {name: limits(name, candidates) for name, candidates in self._candidates.items()}

    def is_settled(self, operator: str) -> bool:
        return operator not in self._converters or not self._has_validator(operator)

    def decomposed(self) -> frozenset[str]:
        table = self._dynamo.lowering.get_decompositions()
        return frozenset(operators.name_of(each) for each in table if isinstance(each, torch._ops.OpOverload))

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        return self._check(*self._lowered(program))

    def observe(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Observed:
        # A few validators single out a call that goes straight from an input to an output, as every sample does.
        module, settings = self._lowered(program)
        with contextlib.ExitStack() as disguises:
            for node in module.graph.find_nodes(op="placeholder"):
                # Rewriting complex values traces the graph again, and a batch knows its inputs by their names.
                node.name = re.sub(r"^arg(\d+)_1$", r"xs_\1", node.name)
                disguises.callback(setattr, node, "op", node.op)
                node.op = "call_method"
            refusals = self._check(module, settings).refusals
        calls = (node for node in module.graph.nodes if node.op == "call_function" and not has_settled_symbol(node))
        return Observed(
            module.graph, {n: {"convert": Observation(operators.call_at(n), refusals.get(n))} for n in calls}
        )

    def _lowered(self, program: ExportedProgram) -> tuple[Any, ...]:
        def stop(module: Any, args: Any, kwargs: Any, settings: Any, *_: Any, **__: Any) -> None:
            raise _Lowered(module, settings)

        try:
            with mock.patch.object(self._dynamo._compiler, "compile_module", stop):
                self._dynamo._compiler.compile(program, arg_inputs=[], dryrun=True)
        except _Lowered as lowered:
            return lowered.args
        # No `Exception`, as that would be recorded as the backend's refusal.
        raise SystemExit("Torch-TensorRT no longer goes through compile_module")

    def _check(self, module: torch.fx.GraphModule, settings: Any) -> Lowered:
        self._registry.set_compilation_settings(settings)
        support = self._dynamo.partitioning._global_partitioner.TorchTensorRTOperatorSupport()
        modules = dict(module.named_modules())
        refusals = {}
        for node in module.graph.nodes:
            if node.op != "call_function" or node.target is operator.getitem:
                continue
            try:
                supported = support.is_node_supported(modules, node)
            except Exception as error:
                refusals[node] = Refusal("lowering-fails", of_the_backend(error))
                continue
            if not supported:
                refusals[node] = self._refusal(node)
        return Lowered(module.graph, refusals)

    def _refusal(self, node: Node) -> Refusal:
        call = operators.call_at(node)
        limits = self._converters.get(call.operator, [Limit(NO_CONVERTER)])
        unexplained = Refusal("condition-not-met", "its validator refuses it")
        return next((each.refusal for each in limits if holds(each.when, call)), unexplained)
