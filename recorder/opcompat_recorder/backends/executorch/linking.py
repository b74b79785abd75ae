"""What a profile says of the runtime itself, so that a .pte and a trimmed build can be checked against it."""

import functools
from typing import Any

import torch
from torch.export import Dim

from opcompat_recorder.backends.executorch import runtime, stages, whole
from opcompat_recorder.backends.executorch.runtime import Runtime

# The edge passes drop these where they change nothing, and a view needs a kernel only if it is returned.
_REMOVABLE = ("aten._to_copy.default", "aten.alias.default", "aten.slice.Tensor", "aten.view.default")
_CASTS_OPERANDS_OF = (
    "aten.add.Tensor", "aten.cat.default", "aten.div.Tensor", "aten.div.Tensor_mode", "aten.minimum.default",
    "aten.mul.Tensor", "aten.sub.Tensor",
)  # fmt: skip
_PRIMITIVES = ("executorch_prim::", "aten::sym_", "aten::_local_scalar_dense")


def described(stock: Runtime, delegates: list[str]) -> dict[str, Any]:
    kernels = sorted(runtime.kernels())
    return {
        "kernels": [_dotted(each) for each in kernels if not each.startswith(_PRIMITIVES)],
        "primitives": [_dotted(each) for each in kernels if each.startswith(_PRIMITIVES)],
        "delegates": delegates,
        "cast": _dotted(stages.kernel_of("aten._to_copy.default") or ""),
        "castsOperandsOf": list(_CASTS_OPERANDS_OF),
        "writeBack": "aten.copy_.default",
        "unboundedSizes": "refused" if _refuses_unbounded_sizes(stock) else "example",
    }


def needs_of(operator: str) -> dict[str, Any]:
    """Only of an operator that may be left after decomposition, and that a user could link a kernel for."""
    kernel = None if operator in stages.ASSERTIONS else stages.kernel_of(operator)
    is_hopeless = stages.refusal_by_name(operator) == stages.NOT_CORE and kernel not in runtime.kernels()
    if kernel is None or is_hopeless:
        return {}
    return {"kernel": _dotted(kernel)} | ({"removable": True} if operator in _REMOVABLE else {})


def _dotted(kernel: str) -> str:
    name = kernel.replace("::", ".")
    return name if name.count(".") == 2 else f"{name}.default"


@functools.cache
def _refuses_unbounded_sizes(stock: Runtime) -> bool:
    inputs = (torch.ones(3),)
    program = torch.export.export(torch.nn.Tanh(), inputs, dynamic_shapes=({0: Dim.DYNAMIC},))
    return whole.refusal(program, inputs, stock) == stages.UNBOUNDED
