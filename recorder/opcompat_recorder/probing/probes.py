"""A lowered call with the values that reach it, to be asked about apart from the rest of its program."""

import contextlib
from collections.abc import Iterator
from typing import Any
from unittest import mock

import torch
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind
from torch.fx import GraphModule, Interpreter, Node, map_arg
from torch.utils import _pytree as pytree

from opcompat_recorder import operators

_UNWATCHED = Interpreter.run_node
_RECOMPILE = GraphModule.recompile


class Values:
    """What each node of a program computes on the example inputs, worked out when first asked for."""

    def __init__(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> None:
        placeholders = program.graph.find_nodes(op="placeholder")
        specs = program.graph_signature.input_specs
        given = iter(pytree.tree_leaves(inputs))
        stored = {**program.state_dict, **program.constants}
        self._known: dict[Node, Any] = {
            node: next(given) if spec.kind is InputKind.USER_INPUT else stored.get(spec.target or "")
            for node, spec in zip(placeholders, specs, strict=True)
        }
        stored_at = {n for n, spec in zip(placeholders, specs, strict=True) if spec.kind is not InputKind.USER_INPUT}
        self.weights = {n for n in program.graph.nodes if n.meta.get(operators.CONSTANT, n in stored_at)}

    def of(self, node: Node) -> Any:
        if node not in self._known:
            args, kwargs = map_arg((node.args, node.kwargs), self.of)
            target: Any = node.target
            self._known[node] = target(*args, **kwargs)
        return self._known[node]


class Probe:
    """The call at a node, on the values that reach it."""

    def __init__(self, node: Node, values: Values) -> None:
        self.node, self.values = node, values
        self.call = operators.call_at(node)

    def has_values(self) -> bool:
        """False if PyTorch itself cannot compute what the call is given."""
        try:
            map_arg((self.node.args, self.node.kwargs), self.values.of)
        except Exception:
            return False
        return True


@contextlib.contextmanager
def apart_from_the_batch() -> Iterator[None]:
    """The observer would take an error in a probe for one in its batch. Few passes run the code they generate."""

    def if_called(module: GraphModule) -> Any:
        return _RECOMPILE(module) if hasattr(module.graph._codegen, "pytree_info") else None

    with mock.patch.object(Interpreter, "run_node", _UNWATCHED), mock.patch.object(GraphModule, "recompile", if_called):
        yield


def generating_code() -> contextlib.AbstractContextManager[Any]:
    """For the passes that do: XNNPACK's export the patterns that they look for."""
    return mock.patch.object(GraphModule, "recompile", _RECOMPILE)


def gives_tensors(node: Node) -> bool:
    results = pytree.tree_leaves(node.meta.get("val"))
    return isinstance(node.target, torch._ops.OpOverload) and any(isinstance(each, torch.Tensor) for each in results)
