"""A whole program's way into an app, as ExecuTorch's manual has it: lowered, written, loaded and run."""

import operator
from typing import Any

import torch
from executorch.exir import to_edge_transform_and_lower
from torch.export import ExportedProgram
from torch.fx import Graph, Node
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Lowered, calls_in
from opcompat_recorder.backends.executorch import edge
from opcompat_recorder.backends.executorch.delegation import Partitioner
from opcompat_recorder.backends.executorch.runtime import Runtime
from opcompat_recorder.stages import NO_CONVERTER, Refusal


class RefusedError(Exception):
    """The real stages stop at their first error, which need not name a node."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(f"{refusal.kind} {refusal.reason}")
        self.refusal = refusal


def lower(program: ExportedProgram, inputs: tuple[Any, ...], runtime: Runtime, delegated: bool) -> Lowered:
    """With XNNPACK, the refusals are the calls that stay on portable kernels."""
    try:
        lowered = to_edge_transform_and_lower(program, partitioner=[Partitioner()] if delegated else None)
        left = [node for node in calls_in(lowered.exported_program().graph_module) if delegated and _computes(node)]
        refusals = {_copy_of(node): NO_CONVERTER for node in left}
        written = lowered.to_executorch().buffer
    except Exception as error:
        raise RefusedError(edge.refusal_for(error)) from None
    keywords = program.example_inputs[1] if program.example_inputs else {}
    if refused := edge.refusal_at_run(runtime.complaint(written, pytree.tree_leaves((inputs, keywords)))):
        raise RefusedError(refused)
    return Lowered(lowered.exported_program().graph, refusals)


def refusal(program: ExportedProgram, inputs: tuple[Any, ...], runtime: Runtime) -> Refusal | None:
    try:
        lower(program, inputs, runtime, delegated=False)
    except RefusedError as error:
        return error.refusal
    return None


def _computes(node: Node) -> bool:
    """Arithmetic on sizes is no reason to say that a program falls back."""
    name = operators.name_of(node.target)
    gives_tensors = any(isinstance(each, torch.Tensor) for each in pytree.tree_leaves(node.meta.get("val")))
    return gives_tensors and node.target is not operator.getitem and "call_delegate" not in name


def _copy_of(node: Node) -> Node:
    """Under the name that it had before the edge passes, as the profile knows it. The later passes change the node."""
    name = operators.name_of(node.target)
    return Graph().call_function(operators.find(edge.before_edge(name)) or node.target)
