"""What a profile says of the runtime itself, so that a .pte and a trimmed build can be checked against it."""

import contextlib
import functools
import importlib

from opcompat_recorder.backends.executorch import edge, runtime
from opcompat_recorder.isolation import isolated
from opcompat_recorder.stages import Json

_PRIMITIVES = ("executorch_prim::", "aten::sym_", "aten::_local_scalar_dense")
_VIEW_IN_PLACE = "executorch_prim::et_view.default"


def described(delegates: list[str]) -> Json:
    kernels = sorted(runtime.kernels() | _for_language_models())
    return {
        "kernels": [dotted(each) for each in kernels if not each.startswith(_PRIMITIVES)],
        "primitives": [dotted(each) for each in kernels if each.startswith(_PRIMITIVES)],
        "delegates": delegates,
    }


@functools.cache
def _for_language_models() -> frozenset[str]:
    """The Android library links these too. They are loaded apart, as they would change what programs export to."""

    def loaded() -> frozenset[str]:
        with contextlib.suppress(ImportError):
            importlib.import_module("executorch.extension.llm.custom_ops.custom_ops")
        return frozenset(each for each in runtime.kernels.__wrapped__() if each.startswith("llama::"))

    return isolated(loaded) or frozenset()


def kernel_line(operator: str) -> Json:
    """Only of an operator that may be left after decomposition, and that a user could link a kernel for."""
    if operator in edge.ASSERTIONS:
        return {"lowerings": [{}]}
    kernel = edge.kernel_of(operator)
    if kernel is None or (edge.refusal_by_name(operator) == edge.NOT_CORE and kernel not in runtime.kernels()):
        return {}
    # A view shares its input's memory, unless the program returns it.
    in_place = [{"when": "not returned", "becomes": dotted(_VIEW_IN_PLACE)}] if kernel == "aten::view_copy.out" else []
    return {"lowerings": [*in_place, {"becomes": dotted(kernel)}]}


def dotted(kernel: str) -> str:
    name = kernel.replace("::", ".")
    return name if name.count(".") == 2 else f"{name}.default"
