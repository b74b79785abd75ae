"""Learns from whole models, whose calls are the usual ones that PyTorch's tests leave out.

Every call of a model that passes has passed. The calls of any other model are asked about one by one.
"""

from collections.abc import Callable, Collection
from pathlib import Path

import torch
from torch._ops import OpOverload
from torch.export import ExportedProgram
from torch.fx import Node
from torch.utils import _pytree as pytree

from opcompat_recorder import operator_roles, operators
from opcompat_recorder.backends.converters.observing import LaterStages
from opcompat_recorder.backends.converters.toolchain import Toolchain
from opcompat_recorder.calls import Call
from opcompat_recorder.observing.observation import Observation, Step
from opcompat_recorder.probing.probes import gives_tensors


def observed(
    file: Path, toolchain: Toolchain, later: LaterStages, stages: Collection[str], minds_sizes: bool
) -> Observation | None:
    """Its lowered calls, as the steps of one. `stages` are those that `Toolchain.take` goes through."""
    try:
        program = torch.export.load(file)
    except Exception:  # it needs a library that this environment lacks
        return None
    if any(_sizes(node) for node in program.graph.find_nodes(op="placeholder")) and not minds_sizes:
        return None
    stop = toolchain.stops_of([lambda: program])[0]
    try:
        lowered = toolchain.decompose(program)
    except Exception:
        return None
    _mark_constants(lowered)
    calls = [node for node in lowered.graph.nodes if isinstance(node.target, OpOverload) and node.users]
    if stop:
        fates = later.fates(lowered, program.example_inputs, [node for node in calls if _can_stand_alone(node)])
    else:
        fates = {node: dict.fromkeys(stages, Observation(operators.call_at(node))) for node in calls}
    steps = {repr(step.call): step for step in (Step(operators.call_at(n), fates=each) for n, each in fates.items())}
    return Observation(Call("model", {}, (), frozenset()), steps=tuple(steps.values()))


def _mark_constants(program: ExportedProgram) -> None:
    """As the analyzer does in a stage that tracks constants."""
    signature = program.graph_signature
    updated = {
        name for name, buffer in signature.inputs_to_buffers.items() if buffer in signature.buffers_to_mutate.values()
    }
    for node in program.graph.nodes:
        if node.op == "placeholder":
            is_written = node.name in updated or any(node in _changed_by(user) for user in node.users)
            node.meta[operators.CONSTANT] = node.name not in signature.user_inputs and not is_written
        elif node.op == "call_function":
            is_random = torch.Tag.nondeterministic_seeded in getattr(node.target, "tags", ())
            read = [each for each in node.all_input_nodes if each not in _measured_by(node)]
            is_known = all(each.meta.get(operators.CONSTANT) for each in read)
            node.meta[operators.CONSTANT] = is_known and not is_random and not _sizes(node)


def _changed_by(node: Node) -> list[object]:
    return _arguments(node, operators.mutated_arguments)


def _measured_by(node: Node) -> list[object]:
    packet = operators.name_of(node.target).rpartition(".")[0]
    return _arguments(
        node, lambda op: operator_roles.shape_only_arguments(packet, [a.name for a in op._schema.arguments])
    )


def _arguments(node: Node, names: Callable[[OpOverload], list[str]]) -> list[object]:
    if not isinstance(node.target, OpOverload):
        return []
    given = operators.by_name(node.target, node.args, node.kwargs)
    return [given.get(name) for name in names(node.target)]


def _can_stand_alone(node: Node) -> bool:
    """No program has an input whose size is computed, or depends on data."""
    values = [each for each in node.all_input_nodes if _sizes(each)]
    are_tensors = all(isinstance(each.meta["val"], torch.Tensor) for each in values)
    return (
        gives_tensors(node)
        and are_tensors
        and all(size.node.expr.is_Symbol and size.node.has_hint() for v in values for size in _sizes(v))
    )


def _sizes(node: Node) -> list[torch.SymInt]:
    """The dynamic ones in its result."""
    results = pytree.tree_leaves(node.meta.get("val"))
    found = [size for each in results for size in (each.shape if isinstance(each, torch.Tensor) else [each])]
    return [size for size in found if isinstance(size, torch.SymInt) and size.node.expr.free_symbols]
