"""Torch-TensorRT's own lowering and support check, run with no GPU."""

import contextlib
import importlib
import operator
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any
from unittest import mock

import torch
from torch.export import ExportedProgram
from torch.fx import Node

from opcompat_recorder import operators
from opcompat_recorder.backends import tensorrt_conditions
from opcompat_recorder.backends.backend import (
    DYNAMIC_SHAPE,
    NO_CONVERTER,
    Backend,
    Converter,
    Lowered,
    Refusal,
    release,
    torch_version,
)
from opcompat_recorder.backends.tensorrt_stand_in import import_torch_tensorrt
from opcompat_recorder.observing.errors import summary_of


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

    def header(self) -> dict[str, Any]:
        return {
            "title": "Torch-TensorRT",
            "unsupported": "fallsBack",
            "fallsBackTo": "PyTorch",
            "foldsConstants": True,
            "rewritesComplex": True,
            "partitioner": "fast",
            "minBlockSize": 5,
            "customOperators": "Register a converter for it with dynamo_tensorrt_converter, or wrap it as a plugin.",
            "recordedWith": {"torch": torch_version(), "torch-tensorrt": self._full_version},
        }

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
    def _converters(self) -> dict[str, Converter]:
        return {
            name: Converter(
                tensorrt_conditions.refusals(self.version, name, self._has_validator(name)),
                static_only=not any(each.supports_dynamic_shapes for each in candidates),
            )
            for name, candidates in self._candidates.items()
        }

    def converters(self) -> Mapping[str, Converter]:
        return self._converters

    def converter_is_certain(self, operator: str) -> bool:
        return not self._has_validator(operator)

    def decomposed(self) -> frozenset[str]:
        table = self._dynamo.lowering.get_decompositions()
        return frozenset(operators.name_of(each) for each in table if isinstance(each, torch._ops.OpOverload))

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        return self._check(*self._lowered(program))

    def lower_samples(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        # A few validators single out a call that goes straight from an input to an output, as every sample does.
        module, settings = self._lowered(program)
        with contextlib.ExitStack() as disguises:
            for node in module.graph.find_nodes(op="placeholder"):
                # Rewriting complex values traces the graph again, and a batch knows its inputs by their names.
                node.name = re.sub(r"^arg(\d+)_1$", r"xs_\1", node.name)
                disguises.callback(setattr, node, "op", node.op)
                node.op = "call_method"
            return self._check(module, settings)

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
        refusals, validated = {}, {}
        for node in module.graph.nodes:
            if node.op != "call_function" or node.target is operator.getitem:
                continue
            try:
                supported = support.is_node_supported(modules, node)
            except Exception as error:
                refusals[node] = Refusal("lowering-fails", summary_of(error))
                continue
            if operators.name_of(node.target) in self._converters and not _has_settled_symbol(node):
                validated[node] = supported
            if not supported:
                refusals[node] = self._refusal(node)
        return Lowered(module.graph, refusals, validated)

    def _refusal(self, node: Node) -> Refusal:
        converter = self._converters.get(operators.name_of(node.target))
        if converter is None:
            return NO_CONVERTER
        unexplained = (
            DYNAMIC_SHAPE if converter.static_only else Refusal("condition-not-met", "its validator refuses it")
        )
        return converter.refusal_of(operators.call_at(node)) or unexplained


def _has_settled_symbol(node: Node) -> bool:
    """A symbolic size that turned out constant is no int to a validator, but looks like one to a condition."""
    values = (each.meta.get("val") for each in node.all_input_nodes)
    sizes = (size for value in values if isinstance(value, torch.Tensor) for size in value.shape)
    return any(isinstance(size, torch.SymInt) and size.node.expr.is_Integer for size in sizes)
