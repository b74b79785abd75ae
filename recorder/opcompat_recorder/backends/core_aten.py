"""PyTorch's default decomposition, which should end in the Core ATen operator set."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import torch
from torch.export import ExportedProgram

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import (
    NO_CONVERTER,
    Backend,
    Converter,
    Lowered,
    calls_in,
    release,
    torch_version,
)

# These compute nothing, and PyTorch's own check of a Core ATen graph lets them stand.
BOOKKEEPING = (
    "aten._assert_async.default", "aten._assert_async.msg", "aten._assert_scalar.default",
    "aten._assert_tensor_metadata.default", "aten.sym_constrain_range.default",
    "aten.sym_constrain_range_for_size.default",
)  # fmt: skip


class CoreAten(Backend):
    name = "core-aten"
    version = release(torch_version())

    def header(self) -> dict[str, Any]:
        return {
            "title": "Core ATen",
            "unsupported": "blocks",
            "keepsSideEffects": True,
            "noConverter": "is not in the Core ATen set",
            "takesNamespaces": ["builtins", "higher_order", "math", "operator", "torch"],
            "recordedWith": {"torch": torch_version()},
        }

    @cached_property
    def _core(self) -> dict[str, Converter]:
        core = [operators.name_of(each) for each in operators.registered("aten") if torch.Tag.core in each.tags]
        return dict.fromkeys([*core, *BOOKKEEPING], Converter())

    def converters(self) -> Mapping[str, Converter]:
        return self._core

    def decomposed(self) -> frozenset[str]:
        return frozenset(operators.name_of(each) for each in torch.export.default_decompositions())

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        module = program.run_decompositions().graph_module
        calls = [node for node in calls_in(module) if isinstance(node.target, torch._ops.OpOverload)]
        return Lowered(module.graph, {n: NO_CONVERTER for n in calls if operators.name_of(n.target) not in self._core})
