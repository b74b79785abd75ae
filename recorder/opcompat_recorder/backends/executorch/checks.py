"""The analyzer's named checks that ExecuTorch calls for. A small program decides on each."""

import functools
from collections.abc import Callable
from typing import Any

import torch
from executorch.exir import to_edge_transform_and_lower
from torch import Tensor
from torch.export import Dim

from opcompat_recorder import whole_programs
from opcompat_recorder.backends.executorch import whole
from opcompat_recorder.backends.executorch.runtime import Runtime
from opcompat_recorder.stages import Json
from opcompat_recorder.whole_programs import Program

_LOST_VALUES = {
    "name": "updated-buffers",
    "reason": "The .pte keeps the shape of a buffer that the program updates, and not its initial values, so the first"
    " run reads whatever is in that memory.",
    "advice": "If the initial values matter, pass passes=[InitializedMutableBufferPass([name])] in"
    " ExecutorchBackendConfig.",
}


def _first_columns(x: Tensor) -> Tensor:
    count = x.sum().long().item()
    torch._check(count >= 0)
    torch._check(count <= 6)
    return x[:, :count].cos()


@functools.cache
def of_memory_planning(runtime: Runtime) -> list[Json]:
    def fails(code: Callable[[Tensor], Any], shape: tuple[int, ...], sizes: Any = None) -> bool:
        inputs = (torch.full(shape, 0.25),)
        program = torch.export.export(Program(code), inputs, dynamic_shapes=sizes)
        return whole.refusal(program, inputs, runtime) is not None

    unbounded: Json = {"name": "unbounded-inputs", "warns": True}
    if fails(torch.tanh, (3,), ({0: Dim.DYNAMIC},)):
        # Tracing a convolution adds guards on its input's sizes, and in some models those bound them.
        unbounded = {"name": "unbounded-inputs", "operators": {"mayBound": ["aten.conv2d.default"]}}
    found = [unbounded, {"name": "unusual-strides"}]
    found += [{"name": "unbounded-results"}] if fails(lambda x: x.new_zeros(x.sum().long().item()), (4,)) else []
    found += [{"name": "empty-inner-sizes"}] if fails(_first_columns, (2, 6)) else []
    return found + ([_LOST_VALUES] if _drops_initial_values() else [])


def _drops_initial_values() -> bool:
    program = torch.export.export(whole_programs.Counter(in_buffer=True), (torch.ones(2, 3, 16),))
    values = to_edge_transform_and_lower(program).to_executorch().executorch_program.execution_plan[0].values
    return not any(getattr(each.val, "data_buffer_idx", 0) and each.val.allocation_info for each in values)
