"""Cuts a batch's saved and lowered graphs into one observation per sample."""

import operator
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import torch
from torch.fx import Graph, Node
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Observed
from opcompat_recorder.calls import Call, Symbol, leaves, tensors
from opcompat_recorder.observing.batch import Batch
from opcompat_recorder.observing.observation import FromArgument, FromStep, Nowhere, Observation, Source, Step
from opcompat_recorder.observing.tracing import Trace
from opcompat_recorder.stages import FROZEN_SIZE

_READ_SIZES = ("aten.sym_", "aten._assert_scalar", "aten._assert_tensor_metadata")


def saved_calls(batch: Batch, graph: Graph) -> dict[int, Call]:
    """Each sample's call as it was saved. One that export rewrote or left out has none."""
    calls: dict[int, Call] = {}
    for owner, nodes in _calls_by_owner(batch, graph).items():
        sample = batch.samples[owner]
        if node := next((each for each in nodes if operators.name_of(each.target) == sample.operator), None):
            calls[owner] = replace(operators.call_at(node), written=sample.written)
    return calls


def dynamic_sizes(batch: Batch, graph: Graph) -> set[tuple[int, int]]:
    """The inputs' sizes that are still symbolic, each as its slot's number and its dimension."""
    found = set()
    for node in graph.find_nodes(op="placeholder"):
        if slot := batch.slot_of(node):
            for tensor in tensors(operators.describe(node)):
                found |= {(slot.number, dim) for dim, size in enumerate(tensor.sizes) if isinstance(size, Symbol)}
    return found


def observations(
    batch: Batch, calls: Mapping[int, Call], dynamic: set[tuple[int, int]], lowered: Observed, trace: Trace
) -> dict[int, Observation]:
    """`dynamic` are the sizes that were symbolic before lowering."""
    nodes = _calls_by_owner(batch, lowered.graph)
    frozen = {batch.slots[number].owner for number, _ in dynamic - dynamic_sizes(batch, lowered.graph)}
    results: dict[int, dict[int, object]] = defaultdict(dict)
    for owner, index, value in batch.results_in(lowered.graph):
        results[owner][index] = value
    found = {}
    for owner, call in calls.items():
        cutter = _Cutter(batch, call, lowered, trace.paths[owner], batch.samples[owner].script is not None)
        seen = cutter.observation(nodes[owner], results[owner])
        found[owner] = replace(seen, refusal=FROZEN_SIZE) if owner in frozen else seen
    return found


def _calls_by_owner(batch: Batch, graph: Graph) -> dict[int, list[Node]]:
    owners, grouped = batch.owners_in(graph), defaultdict(list)
    for node in graph.nodes:
        if node.op == "call_function" and node in owners:
            grouped[owners[node]].append(node)
    return grouped


class _Cutter:
    def __init__(
        self, batch: Batch, call: Call, lowered: Observed, paths: Mapping[str, tuple[str, ...]], keeps_all: bool
    ) -> None:
        self._batch, self._call, self._lowered, self._paths, self._keeps_all = batch, call, lowered, paths, keeps_all
        self._sources: dict[Node, Source] = {}

    def observation(self, nodes: list[Node], results: Mapping[int, object]) -> Observation:
        steps: list[Step] = []
        bookkeeping: list[Step] = []
        for node in nodes:
            if self._is_scaffolding(node):
                self._sources[node] = self._source_of(node.all_input_nodes[0])
            elif node.target is operator.getitem:
                self._sources[node] = self._item(*node.args)
            elif self._is_about_sizes(node) and not self._keeps_all:
                bookkeeping.append(self._step(node))
            else:
                self._sources[node] = FromStep(len(steps))
                steps.append(self._step(node))
        returned = tuple(
            self._source_of(results[index]) if index in results else Nowhere.UNUSED
            for index in range(len(self._call.results))
        )
        return Observation(self._call, None, tuple(steps), returned, tuple(bookkeeping), frozenset(self._paths))

    def _step(self, node: Node) -> Step:
        call, target = operators.call_at(node), node.target
        is_overload = hasattr(target, "_schema")
        given = operators.by_name(target, node.args, node.kwargs) if is_overload else {}
        given = given if is_overload else dict(zip(call.arguments, node.args, strict=True))
        sources = {name: tuple(map(self._source_of, _items(value))) for name, value in given.items()}
        flowing = {
            name: found
            for name, found in sources.items()
            if len(found) == len(list(leaves(call.arguments[name])))
            and (tensors(call.arguments[name]) or any(each is not Nowhere.CONSTANT for each in found))
        }
        via = tuple(
            each for each in self._paths.get(call.operator, ()) if each not in (self._call.operator, call.operator)
        )
        gives_list = isinstance(node.meta.get("val"), list | tuple)
        return Step(call, flowing, gives_list, self._lowered.fates.get(node, {}), via)

    def _source_of(self, value: object) -> Source:
        if not isinstance(value, Node):
            return Nowhere.CONSTANT
        if (slot := self._batch.slot_of(value)) is None:
            return self._sources.get(value, Nowhere.CONSTANT)
        return Nowhere.CONSTANT if slot.carries_size else FromArgument(slot.argument, slot.position)

    def _item(self, whole: Any, index: Any) -> Source:
        source = self._source_of(whole)
        return FromStep(source.step, index) if isinstance(source, FromStep) else Nowhere.CONSTANT

    def _is_about_sizes(self, node: Node) -> bool:
        name = operators.name_of(node.target)
        gives_tensors = any(isinstance(each, torch.Tensor) for each in pytree.tree_leaves(node.meta.get("val")))
        is_python = not hasattr(node.target, "_schema") and not name.startswith("higher_order.")
        return name != self._call.operator and not gives_tensors and (is_python or name.startswith(_READ_SIZES))

    def _is_scaffolding(self, node: Node) -> bool:
        """Whether the batch added this node around the sample: to read a size, or to copy or transpose an argument."""
        name, call = operators.name_of(node.target), self._call
        slot = self._batch.slot_of(node.all_input_nodes[0]) if len(node.all_input_nodes) == 1 else None
        if slot and (slot.carries_size or (slot.is_copied and "clone" in name)):
            return True
        if slot and node.name.startswith("clone_default"):  # TensorRT's copy of an input that is returned as it is
            return True
        is_turned = call.operator == "aten.contiguous.default" and ("transpose" in name or "permute" in name)
        # To write to a view, the batch copies the view's own clone into it.
        return bool(slot and is_turned) or (call.written and "clone" in name and bool(node.users))


def _items(value: Any) -> list[Any]:
    return [leaf for item in value for leaf in _items(item)] if isinstance(value, list | tuple) else [value]
