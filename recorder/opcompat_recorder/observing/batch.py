"""One exported program that makes many samples' calls side by side, as lowering a program has a high fixed cost."""

import contextlib
import importlib.util
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.export import Dim, ExportedProgram
from torch.fx import Graph, Node
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.samples.sample import Dynamic, Sample
from opcompat_recorder.samples.variants import WEIGHTS

_SLOT_NAME = re.compile(r"(?:xs_|(?:^|_)weight_)(\d+)")
_SYMBOLIC = (torch.Tensor, torch.SymInt, torch.SymFloat, torch.SymBool)
_LARGEST_SYMBOLIC_SIZE = 5000


@dataclass(frozen=True)
class Slot:
    """A tensor that the program receives for one argument of one sample."""

    number: int
    owner: int
    argument: str
    position: int | None
    """Its index, if the argument is a list."""
    tensor: torch.Tensor
    dynamic_dims: tuple[int, ...] = ()
    is_weight: bool = False
    carries_size: bool = False
    """The argument is a number, and is made symbolic by reading it off this tensor's shape."""
    is_copied: bool = False
    """The call changes the argument, so it gets a copy: real programs seldom change their inputs."""


@dataclass(frozen=True)
class _Reference:
    slot: int


class Batch:
    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.slots: list[Slot] = []
        self.unexportable: set[int] = set()
        self.outputs: list[tuple[int, int]] = []
        """For each output of the program: its sample, and which result of the call it is."""
        self._arguments = [self._with_references(owner, sample) for owner, sample in enumerate(samples)]
        self.inputs = ([torch.zeros(1) if slot.is_weight else slot.tensor.clone() for slot in self.slots],)

    def export(self) -> ExportedProgram:
        """Of no use if `unexportable` is not empty afterwards."""
        run = self._run

        class Program(torch.nn.Module):
            def forward(self, xs: list[torch.Tensor]) -> list[Any]:
                return run(self, xs)

        module = Program()
        for index, slot in enumerate(self.slots):
            if slot.is_weight:
                module.register_parameter(f"weight_{index}", torch.nn.Parameter(slot.tensor.clone(), False))
        sizes = [dict.fromkeys(slot.dynamic_dims, Dim.AUTO) or None for slot in self.slots]
        with _recurrent_layers_as_loops():
            dynamic = (sizes,) if any(sizes) else None
            return torch.export.export(module, self.inputs, dynamic_shapes=dynamic, strict=False)

    def slot_of(self, node: Node) -> Slot | None:
        match = _SLOT_NAME.search(node.name) if node.op in ("placeholder", "get_attr") else None
        return self.slots[int(match[1])] if match and int(match[1]) < len(self.slots) else None

    def results_in(self, graph: Graph) -> list[tuple[int, int, Any]]:
        """Lowering may put mutated values and effect tokens before the program's own outputs."""
        returned = pytree.tree_leaves(graph.output_node().args)
        return [(*key, value) for key, value in zip(reversed(self.outputs), reversed(returned), strict=False)]

    def owners_in(self, graph: Graph) -> dict[Node, int]:
        """The sample that each node serves: that of its inputs, or else that of its users."""
        owners: dict[Node, int] = {}
        for node in graph.nodes:
            if slot := self.slot_of(node):
                owners[node] = slot.owner
            elif node.op == "call_function":
                # The last one counts, as an effect token from an earlier sample comes first.
                owners.update((node, owners[source]) for source in node.all_input_nodes if source in owners)
        if any(node.op == "output" for node in graph.nodes):
            owners |= {value: owner for owner, _, value in self.results_in(graph) if isinstance(value, Node)}
        for node in reversed(graph.nodes):
            if node in owners:
                owners.update((source, owners[node]) for source in node.all_input_nodes if source not in owners)
        return owners

    def _with_references(self, owner: int, sample: Sample) -> dict[str, Any]:
        overload = operators.find(sample.operator) if sample.script is None else None
        changed = operators.mutated_arguments(overload) if overload else []
        if overload and sample.written:
            changed.append(operators.viewed_argument(overload) or "")
        symbolic = _symbolic_arguments(overload, sample) if overload else []
        first = next((v for v in pytree.tree_leaves(dict(sample.arguments)) if isinstance(v, torch.Tensor)), None)

        def refer(name: str, value: Any, position: int | None = None) -> Any:
            if isinstance(value, list | tuple):
                return [refer(name, item, index) for index, item in enumerate(value)]
            place = (len(self.slots), owner, name, position)
            if isinstance(value, torch.Tensor):
                dims = () if name in WEIGHTS else _dynamic_dims(sample.dynamic, value, first)
                if name == "hx" and value.dim() == 3:
                    # The weights settle a recurrent state's other sizes, which would look static and not be so.
                    dims = tuple(dim for dim in dims if dim == 1)
                self.slots.append(Slot(*place, value, dims, name in sample.constant, is_copied=name in changed))
            elif name in symbolic and isinstance(value, int) and 2 <= value < _LARGEST_SYMBOLIC_SIZE:
                self.slots.append(Slot(*place, torch.zeros(value), (0,), carries_size=True))
            else:
                return value
            return _Reference(len(self.slots) - 1)

        return {name: refer(name, value) for name, value in sample.arguments.items()}

    def _run(self, module: torch.nn.Module, xs: list[torch.Tensor]) -> list[Any]:
        def resolve(value: Any) -> Any:
            if isinstance(value, list):
                return [resolve(item) for item in value]
            if not isinstance(value, _Reference):
                return value
            slot = self.slots[value.slot]
            tensor = getattr(module, f"weight_{value.slot}") if slot.is_weight else xs[value.slot]
            return tensor.shape[0] if slot.carries_size else tensor.clone() if slot.is_copied else tensor

        self.outputs.clear()
        returned: list[Any] = []
        for owner, sample in enumerate(self.samples):
            try:
                results = _results(sample, {name: resolve(value) for name, value in self._arguments[owner].items()})
            except Exception:
                self.unexportable.add(owner)
                continue
            self.outputs += [(owner, index) for index in results]
            returned += results.values()
        return returned


@contextlib.contextmanager
def _recurrent_layers_as_loops() -> Iterator[None]:
    """The only way to export an LSTM or a GRU with a dynamic length. The saved call is the same."""
    if importlib.util.find_spec("torch.export._patches") is None:
        yield
        return
    patches = importlib.import_module("torch.export._patches")
    caches = [each.input._dispatch_cache for each in (torch.ops.aten.lstm, torch.ops.aten.gru)]
    try:
        with patches.register_lstm_while_loop_decomposition(), patches.register_gru_while_loop_decomposition():
            for cache in caches:
                cache.clear()
            yield
    finally:
        for cache in caches:
            cache.clear()


def _symbolic_arguments(overload: Any, sample: Sample) -> list[str]:
    if sample.dynamic is Dynamic.NUMBERS:
        return operators.number_arguments(overload, sample.arguments)
    return operators.size_arguments(overload) if sample.dynamic is Dynamic.SIZE_ARGUMENTS else []


def _dynamic_dims(dynamic: Dynamic, tensor: torch.Tensor, first: torch.Tensor | None) -> tuple[int, ...]:
    varying = tuple(dim for dim, size in enumerate(tensor.shape) if size > 1)
    if dynamic is Dynamic.BATCH:
        return varying[:1] if first is not None and tensor.shape[:1] == first.shape[:1] else ()
    if dynamic in (Dynamic.SECOND, Dynamic.LAST):
        dim = 1 if dynamic is Dynamic.SECOND else tensor.dim() - 1
        is_alike = first is not None and dim in varying and tensor.dim() == first.dim()
        return (dim,) if first is not None and is_alike and tensor.shape[dim] == first.shape[dim] else ()
    return () if dynamic in (Dynamic.NOTHING, Dynamic.NUMBERS) else varying


def _results(sample: Sample, arguments: dict[str, Any]) -> dict[int, Any]:
    overload = operators.find(sample.operator) if sample.script is None else None
    if overload is torch.ops.aten.contiguous.default and arguments["self"].dim() > 1 and len(arguments) == 1:
        arguments = arguments | {"self": arguments["self"].transpose(0, -1)}  # or there is nothing to save
    result = operators.invoke(overload, arguments) if overload else sample.script and sample.script(**arguments)
    results: list[Any] = list(result) if isinstance(result, list | tuple) else [result]
    if overload and sample.written:
        results[0].copy_(results[0].clone())
        return {0: arguments[operators.viewed_argument(overload) or ""]}
    wanted = range(len(results)) if sample.used is None else sample.used
    return {index: results[index] for index in wanted if isinstance(results[index], _SYMBOLIC)}
