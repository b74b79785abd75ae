"""Cuts a batch's saved and lowered graphs into one observation per sample."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from torch.fx import Graph, Node

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Lowered
from opcompat_recorder.calls import Call
from opcompat_recorder.observing.batch import Batch
from opcompat_recorder.observing.observation import CONSTANT, Failure, Observation, Source, Step
from opcompat_recorder.observing.tracing import Trace


def saved_calls(batch: Batch, graph: Graph) -> dict[int, Call]:
    """Each sample's call as it was saved. One that export rewrote or left out has none."""
    calls: dict[int, Call] = {}
    for owner, nodes in _calls_by_owner(batch, graph).items():
        sample = batch.samples[owner]
        if node := next((each for each in nodes if operators.name_of(each.target) == sample.operator), None):
            calls[owner] = replace(operators.call_at(node), written=sample.written)
    return calls


def observations(batch: Batch, calls: Mapping[int, Call], lowered: Lowered, trace: Trace) -> dict[int, Observation]:
    nodes = _calls_by_owner(batch, lowered.graph)
    results: dict[int, dict[int, object]] = defaultdict(dict)
    for owner, index, value in batch.results_in(lowered.graph):
        results[owner][index] = value
    return {
        owner: _observation(batch, call, nodes[owner], results[owner], lowered, trace.paths[owner])
        for owner, call in calls.items()
    }


def _calls_by_owner(batch: Batch, graph: Graph) -> dict[int, list[Node]]:
    owners, grouped = batch.owners_in(graph), defaultdict(list)
    for node in graph.nodes:
        if node.op == "call_function" and node in owners:
            grouped[owners[node]].append(node)
    return grouped


def _observation(
    batch: Batch,
    call: Call,
    nodes: list[Node],
    results: Mapping[int, object],
    lowered: Lowered,
    paths: Mapping[str, tuple[str, ...]],
) -> Observation:
    sources: dict[Node, Source] = {}

    def source_of(value: object) -> Source:
        if not isinstance(value, Node):
            return CONSTANT
        slot = batch.slot_of(value)
        return slot.argument if slot else sources.get(value, CONSTANT)

    steps: list[Step] = []
    failures: set[Failure] = set()
    companion: set[Failure] = set()
    validated = []
    for node in nodes:
        name, inputs = operators.name_of(node.target), node.all_input_nodes
        if _is_scaffolding(batch, node, call):
            sources[node] = source_of(inputs[0])
            continue
        steps.append(Step(name, tuple(dict.fromkeys(each for each in map(source_of, inputs) if each != CONSTANT))))
        sources[node] = len(steps) - 1
        for found, refusals in ((failures, lowered.refusals), (companion, lowered.companion)):
            if refusal := refusals.get(node):
                via = tuple(each for each in paths.get(name, ()) if each not in (call.operator, name))
                found.add(Failure(name, refusal.kind, refusal.reason, via))
        if node in lowered.validated:
            validated.append((operators.call_at(node), lowered.validated[node]))
    returned = tuple(source_of(results[index]) if index in results else None for index in range(len(call.results)))
    seen = Observation(call, tuple(sorted(failures)), tuple(steps), returned, frozenset(paths), tuple(validated))
    return replace(seen, companion=tuple(sorted(companion)))


def _is_scaffolding(batch: Batch, node: Node, call: Call) -> bool:
    """Whether the batch added this node around the sample: to read a size, or to copy or transpose an argument."""
    name = operators.name_of(node.target)
    slot = batch.slot_of(node.all_input_nodes[0]) if len(node.all_input_nodes) == 1 else None
    if slot and (slot.carries_size or (slot.is_copied and "clone" in name)):
        return True
    if slot and node.name.startswith("clone_default"):  # TensorRT's copy of an input that is returned as it is
        return True
    if slot and call.operator == "aten.contiguous.default" and ("transpose" in name or "permute" in name):
        return True
    # To write to a view, the batch copies the view's own clone into it.
    return call.written and "clone" in name and bool(node.users)
