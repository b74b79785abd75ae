"""Cuts lowered calls out of their program, so that what stops one of them says nothing about the others."""

from collections.abc import Sequence
from typing import Any

import torch
from executorch.exir import EdgeCompileConfig, EdgeProgramManager
from executorch.exir.program._program import _generate_edge_program
from torch._dispatch.python import enable_python_dispatcher
from torch._subclasses import FakeTensorMode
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
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.probing.probes import Probe


class ProbeProgram:
    """Several probes side by side. It is built by hand, as exporting would cost as much as all the rest."""

    def __init__(self, probes: Sequence[Probe]) -> None:
        self._graph, self._mode = Graph(), FakeTensorMode(shape_env=ShapeEnv(), allow_non_fake_inputs=True)
        self._weights: dict[str, torch.nn.Parameter] = {}
        self._specs: list[InputSpec] = []
        self.inputs: list[torch.Tensor] = []
        arguments: list[dict[Node, Any]] = [{} for _ in probes]
        for wants_weights in (True, False):  # weights come first
            for probe, found in zip(probes, arguments, strict=True):
                sources = [n for n in probe.node.all_input_nodes if (n in probe.values.weights) == wants_weights]
                found |= {n: self._argument(as_planned(probe.values.of(n), n), wants_weights) for n in sources}
        results = [self._results(probe.node, found) for probe, found in zip(probes, arguments, strict=True)]
        self.owners = [owner for owner, each in enumerate(results) for _ in each]
        """The probe of each output."""
        self._outputs = tuple(node for each in results for node in each)
        self._graph.output(self._outputs)

    def to_edge(self) -> EdgeProgramManager:
        """Unverified, as the verifier would stop at the first call that it refuses."""
        outputs = [OutputSpec(OutputKind.USER_OUTPUT, TensorArgument(each.name), None) for each in self._outputs]
        trees = pytree.tree_structure((tuple(self.inputs), {})), pytree.tree_structure(self._outputs)
        entries = [ModuleCallEntry("", ModuleCallSignature([], [], *trees))]
        signature = ExportGraphSignature(self._specs, outputs)
        program = ExportedProgram(GraphModule({}, self._graph), self._graph, signature, self._weights, {}, entries)
        config = EdgeCompileConfig(_check_ir_validity=False)
        return EdgeProgramManager({"forward": _generate_edge_program(config, program)}, None, config)

    def owners_in(self, graph: Graph) -> dict[Node, int]:
        owners = dict(zip(pytree.tree_leaves(graph.output_node().args), self.owners, strict=True))
        for node in reversed(graph.nodes):
            if node in owners:
                owners |= dict.fromkeys(node.all_input_nodes, owners[node])
        return owners

    def _argument(self, value: Any, is_weight: bool) -> Any:
        if not isinstance(value, torch.Tensor):
            return value
        node = self._graph.placeholder(f"input_{len(self._specs)}")
        node.meta["val"] = self._mode.from_tensor(value, static_shapes=True)
        if is_weight:
            self._weights[node.name] = torch.nn.Parameter(value, requires_grad=False)
        else:
            self.inputs.append(value)
        kind = InputKind.PARAMETER if is_weight else InputKind.USER_INPUT
        self._specs.append(InputSpec(kind, TensorArgument(node.name), node.name if is_weight else None))
        return node

    def _results(self, node: Node, arguments: dict[Node, Any]) -> list[Node]:
        call = self._add(node.target, *map_arg((node.args, node.kwargs), arguments.__getitem__))
        if not isinstance(call.meta["val"], list | tuple):
            return [call]
        picks = [user for user in node.users if isinstance(user.meta.get("val"), torch.Tensor)]
        return [self._add(pick.target, (call, pick.args[1]), {}) for pick in picks]

    def _add(self, target: Any, args: Any, kwargs: Any) -> Node:
        fake_args, fake_kwargs = map_arg((args, kwargs), lambda each: each.meta["val"])
        node = self._graph.call_function(target, args, kwargs)
        with self._mode, enable_python_dispatcher():
            node.meta["val"] = target(*fake_args, **fake_kwargs)
        return node


def as_planned(value: Any, node: Node) -> Any:
    """In memory of its own, and in one of the two orders that ExecuTorch has."""
    if not isinstance(value, torch.Tensor):
        return value
    is_last = value.dim() == 4 and operators.is_channels_last(node.meta["val"])
    return (
        value.detach().resolve_conj().clone(memory_format=torch.channels_last if is_last else torch.contiguous_format)
    )
