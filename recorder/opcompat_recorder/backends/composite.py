"""What PyTorch's dispatcher does before a backend's kernels run: it expands composite operators, and no more.

This is no backend of its own. Profiles that are a list of kernels, such as `xla`, are judged after this lowering.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch.export import ExportedProgram

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Backend, Lowered, release, torch_version
from opcompat_recorder.stages import Json, Stage


class Composite(Backend):
    name = "composite"
    version = release(torch_version())

    def stages(self) -> Sequence[Stage]:
        return (Stage("decompose", lowers=True, falls_back=True),)

    def profiles(self) -> list[Json]:
        return [self.profile("Composite operators", [self.described(each) for each in self.stages()])]

    def taken(self) -> frozenset[str]:
        return frozenset(map(operators.name_of, operators.registered("aten", "torchvision", "quantized_decomposed")))

    def decomposed(self) -> frozenset[str]:
        return frozenset(
            operators.name_of(each) for each in operators.registered("aten") if operators.is_composite(each)
        )

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        # The dispatcher runs the C++ composite, not the Python rewrite that export prefers for some operators.
        table = {each: _in_cpp(each) for each in torch.export.default_decompositions() if operators.is_composite(each)}
        return Lowered(program.run_decompositions(table).graph, {})


def _in_cpp(overload: Any) -> Any:
    """A partial adds no frame of ours, so an error of the composite is seen to be PyTorch's."""
    key = torch._C.DispatchKey.CompositeImplicitAutograd
    if torch._C._dispatch_has_kernel_for_dispatch_key(overload.name(), key):
        return partial(overload._op_dk, key)
    return lambda *_, **__: NotImplemented
