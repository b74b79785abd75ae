"""Cuts lowered calls out of their program, so that what stops one of them says nothing about the others."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any
from unittest import mock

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
from torch.fx import Graph, GraphModule, Interpreter, Node, map_arg
from torch.fx.experimental.symbolic_shapes import ShapeEnv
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
        self.weights = {n for n, spec in zip(placeholders, specs, strict=True) if spec.kind is not InputKind.USER_INPUT}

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
