"""The inputs that a saved program is run on: its examples, and the same at a second size."""

from typing import Any

import sympy
import torch
from torch.export import ExportedProgram
from torch.utils._pytree import tree_flatten, tree_unflatten

Inputs = tuple[tuple[Any, ...], dict[str, Any]]


def at_second_size(program: ExportedProgram) -> Inputs | None:
    """The examples with each size symbol one larger where its upper bound allows, or None if no size is dynamic.

    A symbol with no bound gets one smaller instead, because ExecuTorch plans its memory for the example's size.
    """
    values, structure = tree_flatten(program.example_inputs)
    traced = {node.name: node.meta.get("val") for node in program.graph.nodes}
    dynamic = [
        (position, dimension, size.node.expr)
        for position, name in enumerate(program.graph_signature.user_inputs)
        if isinstance(traced.get(name), torch.Tensor)
        for dimension, size in enumerate(traced[name].shape)
        if isinstance(size, torch.SymInt) and size.node.expr.free_symbols
    ]
    if not dynamic:
        return None
    symbols = {}
    for position, dimension, size in dynamic:
        (symbol,) = size.free_symbols
        (value,) = sympy.solve(size - values[position].shape[dimension], symbol)
        bounds = program.range_constraints[symbol]
        smaller = min(value, max(value - 1, bounds.lower, 2))
        symbols[symbol] = min(value + 1, bounds.upper) if bounds.upper.is_Integer else smaller
    for position, dimension, size in dynamic:
        values[position] = _stretched(values[position], dimension, int(size.subs(symbols)))
    return tree_unflatten(values, structure)


def _stretched(tensor: torch.Tensor, dimension: int, length: int) -> torch.Tensor:
    """Repeats the tensor's own values, so that indices stay valid, and keeps its memory format."""
    longer = tensor.index_select(dimension, torch.arange(length) % tensor.shape[dimension])
    if not tensor.is_contiguous() and tensor.is_contiguous(memory_format=torch.channels_last):
        return longer.contiguous(memory_format=torch.channels_last)
    return longer
