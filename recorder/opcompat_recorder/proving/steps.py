"""Writes down the calls that a recipe is made of, so that the analyzer can judge them by any profile."""

from collections.abc import Sequence
from typing import Any

from torch.export import ExportedProgram
from torch.fx import Node

from opcompat_recorder import conditions, operators
from opcompat_recorder.calls import Symbol, TensorSpec, Value, tensors

Steps = list[dict[str, Any]]


def by_owner(program: ExportedProgram, owners: Sequence[int]) -> list[Steps]:
    """Each output has an owner, counted from 0. Of calls that differ only in sizes and arguments, the first is kept."""
    needed: list[set[Node]] = [set() for _ in range(max(owners) + 1)]
    for owner, output in zip(owners, program.graph.output_node().args[0], strict=True):
        needed[owner].add(output)
    for node in reversed(program.graph.nodes):
        for nodes in needed:
            nodes.update(node.all_input_nodes if node in nodes else ())
    return [_steps([node for node in program.graph.nodes if node in nodes]) for nodes in needed]


def _steps(nodes: Sequence[Node]) -> Steps:
    distinct: dict[Any, dict[str, Any]] = {}
    for node in nodes:
        if not hasattr(node.target, "_schema") or not tensors(operators.describe(node)):
            continue
        call, defaults = operators.call_at(node), operators.defaults(node.target)
        given = {name: value for name, value in call.arguments.items() if value != defaults.get(name)}
        dtypes = tuple(dict.fromkeys(each.dtype for each in tensors((*given.values(), call.results))))
        args = {name: _term(value) for name, value in given.items() if name not in ("device", "pin_memory", "layout")}
        distinct.setdefault(
            (call.operator, dtypes), {"op": call.operator, "args": args, "gives": _term(operators.describe(node))}
        )
    return list(distinct.values())


def _term(value: Value) -> str:
    if isinstance(value, TensorSpec):
        return f"tensor('{value.dtype}', {_term(value.sizes)})"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_term, value))}]"
    return "varying(inputs)" if isinstance(value, Symbol) else conditions.literal(value)
