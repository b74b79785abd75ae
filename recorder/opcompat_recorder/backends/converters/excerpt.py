"""Makes a program of some lowered calls. It is built by hand, as exporting would cost more than converting it."""

import operator
from collections.abc import Collection, Sequence
from typing import Any

import torch
from torch._export.verifier import TrainingIRVerifier, Verifier
from torch.export import ExportedProgram, ModuleCallEntry, ModuleCallSignature
from torch.export.graph_signature import (
    ExportGraphSignature,
    InputKind,
    InputSpec,
    OutputKind,
    OutputSpec,
    TensorArgument,
)
from torch.fx import Graph, GraphModule, Node, map_arg
from torch.fx.passes.shape_prop import _extract_tensor_metadata
from torch.utils import _pytree as pytree
from torch.utils._sympy.value_ranges import ValueRanges

from opcompat_recorder import operators
from opcompat_recorder.probing.probes import Probe

aten = torch.ops.aten
_ANY_SIZE = ValueRanges(2, 2**16)


class Excerpt:
    """Each call stands as in the middle of a model: with its dynamic sizes, and with the calls that compute them."""

    def __init__(self, probes: Sequence[Probe], inner_dtypes: Collection[torch.dtype]) -> None:
        """A tensor of an inner dtype enters and leaves the program as float32, unless it is a quantized weight."""
        self._graph, self._inner = Graph(), inner_dtypes
        self._weights: dict[Node, torch.Tensor] = {}
        self._given: dict[Node, torch.Tensor] = {}
        outputs = tuple(self._leaving(node) for probe in probes for node in self._results(probe))
        self._graph.output(outputs)
        self.inputs = tuple(self._given.values())
        self.program = self._program(outputs)

    def _results(self, probe: Probe) -> list[Node]:
        copies: dict[Node, Node] = {}

        def copy(node: Node) -> Node:
            if node not in copies:
                is_cut = node is not probe.node and isinstance(node.meta.get("val"), torch.Tensor)
                copies[node] = self._entering(probe, node) if is_cut else self._like(node, copy)
            return copies[node]

        node = probe.node
        target: Any = node.target
        picks = [user for user in node.users if user.target is operator.getitem and user.users]
        given = operators.by_name(target, node.args, node.kwargs)
        changed = [operators.viewed_argument(target)] if is_written(node) else operators.mutated_arguments(target)
        # Few models change their own inputs.
        bases = [each for name in changed for each in pytree.tree_leaves(given.get(name or "")) if each is not None]
        copies |= {each: self._call(aten.clone.default, (copy(each),), each.meta["val"]) for each in bases}
        call = copy(node)
        results = [self._like(pick, copy) for pick in picks] if isinstance(node.meta["val"], list | tuple) else [call]
        if not is_written(node):
            return [each for each in results if isinstance(each.meta.get("val"), torch.Tensor)]
        value = results[0].meta["val"]
        self._call(aten.copy_.default, (results[0], self._call(aten.neg.default, (results[0],), value)), value)
        return [copies[bases[0]]]

    def _like(self, node: Node, copy: Any) -> Node:
        args, kwargs = map_arg((node.args, node.kwargs), copy)
        return self._call(node.target, args, node.meta.get("val"), kwargs)

    def _entering(self, probe: Probe, node: Node) -> Node:
        value, fake = probe.values.of(node).detach().resolve_conj().contiguous(), node.meta["val"]
        is_weight = node in probe.values.weights
        is_carried = fake.dtype in self._inner and (not is_weight or fake.is_floating_point())
        entry = self._graph.placeholder(f"input_{len(self._weights) + len(self._given)}")
        entry.meta["val"] = _contiguous(fake, torch.float32 if is_carried else fake.dtype)
        (self._weights if is_weight else self._given)[entry] = value.real.float() if is_carried else value.clone()
        if not is_carried:
            return entry
        if fake.is_complex():
            return self._call(aten.complex.default, (entry, entry), _contiguous(fake, fake.dtype))
        return self._call(aten._to_copy.default, (entry,), _contiguous(fake, fake.dtype), {"dtype": fake.dtype})

    def _leaving(self, node: Node) -> Node:
        fake = node.meta["val"]
        if fake.dtype not in self._inner:
            return node
        if fake.is_complex():
            return self._call(aten.abs.default, (node,), _contiguous(fake, fake.dtype.to_real()))
        return self._call(aten._to_copy.default, (node,), _contiguous(fake, torch.float32), {"dtype": torch.float32})

    def _call(self, target: Any, args: Any, value: Any, kwargs: Any = None) -> Node:
        node = self._graph.call_function(target, args, kwargs)
        node.meta["val"] = value
        return node

    def _program(self, outputs: tuple[Node, ...]) -> ExportedProgram:
        for entry in reversed([*self._weights, *self._given]):
            if (first := next(iter(self._graph.nodes))) is not entry:
                first.prepend(entry)
        specs = [InputSpec(InputKind.PARAMETER, TensorArgument(each.name), each.name) for each in self._weights]
        specs += [InputSpec(InputKind.USER_INPUT, TensorArgument(each.name), None) for each in self._given]
        returned = [OutputSpec(OutputKind.USER_OUTPUT, TensorArgument(each.name), None) for each in outputs]
        state = {node.name: torch.nn.Parameter(value, requires_grad=False) for node, value in self._weights.items()}
        sizes = (size for entry in self._given for size in entry.meta["val"].shape if isinstance(size, torch.SymInt))
        ranges = {size.node.expr: _ANY_SIZE for size in sizes if size.node.expr.free_symbols}
        trees = pytree.tree_structure((self.inputs, {})), pytree.tree_structure(outputs)
        entries = [ModuleCallEntry("", ModuleCallSignature([], [], *trees))]
        signature = ExportGraphSignature(specs, returned)
        writes = any(node.target._schema.is_mutable for node in self._graph.nodes if hasattr(node.target, "_schema"))
        module, verifiers = GraphModule({}, self._graph), [TrainingIRVerifier if writes else Verifier]
        return ExportedProgram(module, self._graph, signature, state, ranges, entries, verifiers=verifiers)

    def describe_as_traced(self) -> None:
        """Adds what tracing notes of each tensor, and what a program that is loaded from a file lacks."""
        self.program.example_inputs = (self.inputs, {})
        for node in self.program.graph.nodes:
            if node.meta.get("val") is not None:
                node.meta["tensor_meta"] = pytree.tree_map_only(
                    torch.Tensor, _extract_tensor_metadata, node.meta["val"]
                )


def is_written(node: Node) -> bool:
    """Whether a graph that was not functionalized copies into the view that the call gives."""
    views = [node, *(user for user in node.users if user.target is operator.getitem)]
    writes = any(user.target is aten.copy_.default and user.args[0] is view for view in views for user in view.users)
    return writes and operators.viewed_argument(node.target) is not None


def _contiguous(fake: Any, dtype: torch.dtype) -> Any:
    with fake.fake_mode:
        return torch.empty(fake.shape, dtype=dtype)
