"""The stages that a program passes on its way into an app, and which of them an error comes from."""

import functools
from typing import Any

from executorch.exir.passes.dim_order_ops_registry import DimOrderOpsMap
from executorch.exir.passes.executorch_prim_ops_registry import _EXECUTORCH_SYM_OPS
from executorch.exir.passes.executorch_prim_ops_registry import _PYTHON_SYM_OPS_TO_EXECUTORCH_SYM_OPS as _PYTHON_OPS
from executorch.exir.passes.replace_aten_with_edge_pass import aten_to_edge
from executorch.exir.verification.verifier import EXIRATenDialectVerifier
from torch._export.verifier import SpecViolationError
from torch._ops import OpOverload

from opcompat_recorder import operators
from opcompat_recorder.backends.executorch import runtime
from opcompat_recorder.observing.errors import of_the_backend
from opcompat_recorder.stages import Refusal

NOT_CORE = Refusal("not-core-aten")
EDGE_DTYPE = Refusal("edge-dtype")
NO_OUT_VARIANT = Refusal("no-out-variant")
NO_KERNEL = Refusal("no-kernel")
UNBOUNDED = Refusal("unbounded-size")

ASSERTIONS = (
    "aten._assert_async.msg", "aten._assert_scalar.default", "aten._assert_tensor_metadata.default",
    "aten.sym_constrain_range.default", "aten.sym_constrain_range_for_size.default",
)  # fmt: skip
"""Removed before the program is written."""

ARITHMETIC = {operators.name_of(python): prim for python, prim in _PYTHON_OPS.items()}
"""Python's operators on sizes, each with the primitive that computes it."""

_SIGNS = {
    "is not in Core ATen opset": NOT_CORE,
    "is not Aten Canonical": NOT_CORE,
    "mismatched dtypes": EDGE_DTYPE,
    "Missing out variants": NO_OUT_VARIANT,
    "upper bound": UNBOUNDED,
    "upper-bound": UNBOUNDED,
}


def blames_dtypes(refusal: Refusal) -> bool:
    return refusal.kind == EDGE_DTYPE.kind or "Unhandled dtype" in refusal.reason


def refusal_for(error: BaseException) -> Refusal:
    """Of an error raised before the program was written."""
    told, cause = "", error
    while True:
        told += str(cause)
        if cause.__cause__ is None:
            break
        cause = cause.__cause__
    return next(
        (each for sign, each in _SIGNS.items() if sign in told), Refusal("lowering-fails", of_the_backend(error))
    )


def refusal_at_run(complaint: str | None) -> Refusal | None:
    if complaint is None:
        return None
    return (
        NO_KERNEL
        if "Missing operator" in complaint or "' not found" in complaint
        else Refusal("kernel-refuses", complaint)
    )


@functools.cache
def functional(overload: OpOverload) -> OpOverload:
    """Views become copies."""
    namespace, name, variant = operators.name_of(overload).split(".")
    return (overload.is_view and operators.find(f"{namespace}.{name}_copy.{variant}")) or overload


@functools.cache
def edge_operator(overload: OpOverload) -> Any:
    edge = aten_to_edge(functional(overload))
    return DimOrderOpsMap.get(edge, edge)


def before_edge(name: str) -> str:
    """Undoes `edge_operator`."""
    plain = {operators.name_of(ordered): operators.name_of(each) for each, ordered in DimOrderOpsMap.items()}
    view = operators.find(name.replace("_copy.", "."))
    return plain.get(name) or (operators.name_of(view) if view is not None and view.is_view else name)


@functools.cache
def kernel_of(name: str) -> str | None:
    """The kernel that a call is written to use, whether or not the runtime has it."""
    overload = ARITHMETIC.get(name) or operators.find(name)
    if overload is None:
        return None
    if name not in ARITHMETIC and overload not in _EXECUTORCH_SYM_OPS:
        try:
            overload = edge_operator(overload).to_out_variant()
        except Exception:
            return None
    return ".".join(filter(None, (overload._schema.name, overload._schema.overload_name)))


@functools.cache
def refusal_by_name(name: str) -> Refusal | None:
    """The stage that stops every call of an operator that is left after decomposition."""
    if name in ASSERTIONS or name == "operator.getitem":
        return None
    overload = operators.find(name)
    if overload is not None and not _is_core(overload):
        return NOT_CORE
    kernel = kernel_of(name)
    if kernel is None:
        return NO_OUT_VARIANT if overload else NO_KERNEL
    return None if kernel in runtime.kernels() else NO_KERNEL


def _is_core(overload: OpOverload) -> bool:
    try:
        _verifier().check_valid_op(functional(overload))
    except SpecViolationError:
        return False
    return True


@functools.cache
def _verifier() -> Any:
    return EXIRATenDialectVerifier()
