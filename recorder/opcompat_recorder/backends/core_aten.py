"""PyTorch's default decomposition, which should end in the Core ATen operator set."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch.export import ExportedProgram

from opcompat_recorder import operators, whole_programs
from opcompat_recorder.backends.backend import Backend, Lowered, calls_in, release, torch_version
from opcompat_recorder.stages import NO_CONVERTER, Json, Limit, Stage

# These compute nothing, and PyTorch's own check of a Core ATen graph lets them stand.
BOOKKEEPING = (
    "aten._assert_async.default", "aten._assert_async.msg", "aten._assert_scalar.default",
    "aten._assert_tensor_metadata.default", "aten.sym_constrain_range.default",
    "aten.sym_constrain_range_for_size.default",
)  # fmt: skip

PYTHON_NAMESPACES = ("builtins", "higher_order", "math", "operator", "torch")


class CoreAten(Backend):
    name = "core-aten"
    version = release(torch_version())

    def stages(self) -> Sequence[Stage]:
        decompose = Stage("decompose", lowers=True, further_keys=whole_programs.further_keys(self))
        return decompose, Stage("verify", self._core, NO_CONVERTER)

    def profiles(self) -> list[Json]:
        decompose, verify = self.stages()
        stages = [
            self.described(decompose, keepsSideEffects=True, checks=whole_programs.checks(self)),
            self.described(verify, converts=True, keepsSideEffects=True, takesNamespaces=list(PYTHON_NAMESPACES)),
        ]
        return [self.profile("Core ATen", stages, predicates={"no-converter": "is not in the Core ATen set"})]

    @cached_property
    def _core(self) -> dict[str, list[Limit]]:
        core = [operators.name_of(each) for each in operators.registered("aten") if torch.Tag.core in each.tags]
        return {name: [] for name in (*core, *BOOKKEEPING)}

    def decomposed(self) -> frozenset[str]:
        return frozenset(operators.name_of(each) for each in torch.export.default_decompositions())

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        module = program.run_decompositions().graph_module
        calls = [node for node in calls_in(module) if isinstance(node.target, torch._ops.OpOverload)]
        return Lowered(module.graph, {n: NO_CONVERTER for n in calls if operators.name_of(n.target) not in self._core})
