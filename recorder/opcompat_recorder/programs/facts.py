"""What PyTorch itself counts in a saved program. The reader's tests expect the same."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.fx import GraphModule, Node


def facts(path: Path) -> dict[str, Any]:
    """Loads the file, since loading adds nodes that saving left out."""
    program = torch.export.load(str(path))
    nodes = list(program.graph.nodes)
    signature = program.graph_signature
    return {
        "recordedWith": "torch " + torch.__version__.split("+")[0],
        "parameters": _elements(program.parameters()),
        "buffers": _elements(program.buffers()),
        "nodeKinds": _sorted(Counter(node.op for node in nodes)),
        "mainGraphOperators": _operators(nodes),
        "operators": _operators(_with_nested_nodes(program.graph_module)),
        "inputs": _tensors(program, signature.user_inputs),
        "outputs": _tensors(program, signature.user_outputs),
    }


def _with_nested_nodes(module: GraphModule) -> Iterator[Node]:
    for node in module.graph.nodes:
        yield node
        if node.op == "get_attr" and isinstance(nested := getattr(module, node.target), GraphModule):
            yield from _with_nested_nodes(nested)


def _operators(nodes: Iterable[Node]) -> dict[str, int]:
    return _sorted(Counter(_operator_name(node.target) for node in nodes if node.op == "call_function"))


def _operator_name(target: Any) -> str:
    if isinstance(target, torch._ops.HigherOrderOperator):
        return f"higher_order.{target.name()}"
    if isinstance(target, torch._ops.OpOverload):
        return str(target)
    return f"{target.__module__.lstrip('_')}.{target.__name__}"


def _elements(tensors: Iterable[torch.Tensor]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for tensor in tensors:
        counts[_dtype(tensor)] += tensor.numel()
    return _sorted(counts)


def _tensors(program: ExportedProgram, names: Iterable[object]) -> list[dict[str, Any]]:
    """The dtype and shape of those that are tensors, with None for a symbolic size."""
    values = {node.name: node.meta.get("val") for node in program.graph.nodes}
    return [
        {"dtype": _dtype(value), "shape": [size if isinstance(size, int) else None for size in value.shape]}
        for name in names
        if isinstance(value := values.get(name), torch.Tensor)
    ]


def _dtype(tensor: torch.Tensor) -> str:
    return str(tensor.dtype).removeprefix("torch.")


def _sorted(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items()))
