"""Calls that fail on a size that is dynamic or depends on data, and only in a whole program."""

import functools
import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from executorch.exir import to_edge_transform_and_lower
from torch import Tensor
from torch.export import Dim, ExportedProgram
from torch.utils import _pytree as pytree

from opcompat_recorder.backends.executorch import whole
from opcompat_recorder.backends.executorch.runtime import Runtime
from opcompat_recorder.stages import FROZEN_SIZE, Json, Limit, Refusal
from opcompat_recorder.whole_programs import Program

_INPUTS = (torch.ones(3, 4, 6),)

# The edge dialect has a copy in place of each view. Export has not traced those, and some cannot take a symbolic size.
_VIEWS: dict[str, tuple[Callable[[Tensor], Any], str]] = {
    "aten.split_with_sizes.default": (lambda x: x.split([2, 4], -1), "take the pieces by slicing, as in x[..., :n]"),
    "aten.diagonal.default": (lambda x: x.diagonal(0, 1, 2), ""),
    "aten.expand.default": (lambda x: x[:, :1].expand(-1, 2, -1), ""),
    "aten.permute.default": (lambda x: x.permute(2, 0, 1), ""),
    "aten.select.int": (lambda x: x[:, 1], ""),
    "aten.slice.Tensor": (lambda x: x[:, 1:], ""),
    "aten.squeeze.dims": (lambda x: x[:, :1].squeeze((1,)), ""),
    "aten.unfold.default": (lambda x: x.unfold(2, 2, 2), ""),
    "aten.unsqueeze.default": (lambda x: x[None], ""),
    "aten.view.default": (lambda x: x.view(-1, 24), ""),
}


def _control(name: str) -> Any:
    return getattr(importlib.import_module(f"torch._higher_order_ops.{name}"), name)


_LOOPS: dict[str, Callable[..., Any]] = {
    "higher_order.map_impl": lambda x, step: _control("map")(lambda row: step(row), x),
    "higher_order.scan": lambda x, step: _control("scan")(lambda kept, row: (kept + 1, step(row)), x[0].clone(), x),
}
_TURNS = "dynamic(size(outputs[-1], 0))"


def _exported(code: Callable[[Tensor], Any], dim: int | None) -> ExportedProgram:
    sizes = None if dim is None else ({dim: Dim("size", min=2, max=8)},)
    return torch.export.export(Program(code), _INPUTS, dynamic_shapes=sizes)


def _freezes(code: Callable[[Tensor], Any], dim: int) -> bool:
    torch.compiler.reset()
    [given] = to_edge_transform_and_lower(_exported(code, dim)).exported_program().graph.find_nodes(op="placeholder")
    return str(given.meta["val"].shape[dim]).isdigit()


@functools.cache
def frozen_by_the_verifier() -> dict[str, Json]:
    """For the verifier's lines."""
    found = {}
    for name, (code, way_out) in _VIEWS.items():
        if _freezes(code, 0):
            when = "dynamic(self)" if _freezes(code, 1) else "dynamic(size(self, 0))"
            found[name] = {"refuses": [Limit(Refusal(FROZEN_SIZE.kind, way_out), when).as_json()]}
    return found


@functools.cache
def of_loops(runtime: Runtime) -> dict[str, Json]:
    """For the lines of the stage that writes the program."""
    found: dict[str, Json] = {}
    for name, loop in _LOOPS.items():
        plain, viewing = (partial(loop, step=each) for each in (lambda row: row.sin(), lambda row: row.view(-1).sin()))
        cases = (
            (_refusal(plain, 0, runtime), _TURNS, True),
            (_refusal(plain, 1, runtime), "dynamic(shape(outputs[-1])[1:])", True),
            (_refusal(viewing, 0, runtime), _TURNS, False),  # it depends on the body, which a limit cannot ask about
        )
        limits = [Limit(why, when, sure).as_json() for why, when, sure in cases if why and (sure or not cases[0][0])]
        if limits and not _refusal(plain, None, runtime):
            found[name] = {"refuses": limits}
    return found


def _refusal(code: Callable[[Tensor], Any], dim: int | None, runtime: Runtime) -> Refusal | None:
    torch.compiler.reset()  # a loop's body is compiled, and would keep the sizes of the last export
    try:
        program = _exported(code, dim)
    except Exception:  # then no file can have it
        return None
    refusal = whole.refusal(program, _INPUTS, runtime)
    return refusal or (FROZEN_SIZE if dim is not None and _freezes(code, dim) else None)


_READERS: dict[str, Callable[[Tensor], Any]] = {
    "aten.slice.Tensor": lambda found: found[:, :1],
    "aten.select.int": lambda found: found[:, 0],
    "aten.permute.default": lambda found: found.t(),
    "aten.view.default": lambda found: found.view(-1, 1, 3),
    "aten.unsqueeze.default": lambda found: found[None],
    "aten._to_copy.default": lambda found: found.float(),
    "aten.add.Tensor": lambda found: found + 1,
    "aten.mul.Tensor": lambda found: found * 2,
    "aten.sum.dim_IntList": lambda found: found.sum(1),
}


@functools.cache
def readers_of_nonzero(runtime: Runtime) -> list[Json]:
    """As patterns. Export lays the result of `nonzero` out by columns, which many kernels refuse."""

    def fails(read: Callable[[Tensor], Any]) -> bool:
        return _refusal(lambda x: read(x.nonzero()), None, runtime) is not None

    failing = [] if fails(lambda found: found) else [name for name, read in _READERS.items() if fails(read)]
    reason = "it reads the result of nonzero, which is laid out by columns; index with the boolean mask instead"
    match = {"operators": failing, "operands": {"self": {"operators": ["aten.nonzero.default"]}}}
    return [{"match": match, "refuses": Limit(Refusal("kernel-refuses", reason)).as_json()}] if failing else []


@functools.cache
def views_of_loops(runtime: Runtime) -> list[Json]:
    """As patterns. What a loop stacks is marked as growing, after a view of it was planned with a fixed size."""

    def fails(loop: Callable[..., Any], read: Callable[[Tensor], Any]) -> bool:
        def code(x: Tensor) -> Any:
            return read(pytree.tree_leaves(loop(x, step=torch.sin))[-1]).cos()

        return _refusal(code, None, runtime) is not None

    reason = "it reshapes what a loop has stacked, which to_executorch fails on; call .clone() on the loop's result"
    found = []
    for name, loop in _LOOPS.items():
        if fails(loop, lambda rows: rows.view(-1)) and not fails(loop, lambda rows: rows.clone().view(-1)):
            view = {"operators": ["aten.view.default"], "when": "not returned and not dynamic(self)"}
            # What scan carries from turn to turn is not stacked, and a pattern cannot tell the two apart.
            limit = Limit(Refusal("lowering-fails", reason), sure=name != "higher_order.scan")
            found.append({"match": view | {"operands": {"self": {"operators": [name]}}}, "refuses": limit.as_json()})
    return found
