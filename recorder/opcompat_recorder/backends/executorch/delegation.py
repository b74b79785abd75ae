"""Which calls XNNPACK's partitioner takes, and whether XNNPACK then compiles and runs them."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any
from unittest import mock

from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir.backend.canonical_partitioners.config_partitioner import format_target_name
from executorch.exir.backend.utils import WhyNoPartition
from torch.export import ExportedProgram
from torch.fx import Node

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import NO_CONVERTER, Refusal
from opcompat_recorder.backends.executorch import stages
from opcompat_recorder.backends.executorch.memory import Memory, in_halves
from opcompat_recorder.backends.executorch.probes import Probe, ProbeProgram, generating_code
from opcompat_recorder.backends.executorch.runtime import Runtime
from opcompat_recorder.calls import tensors
from opcompat_recorder.conditions import evaluate, holds
from opcompat_recorder.observing.errors import summary_of

_DTYPES = ("float32", "float16")
_DECLINED = Refusal("condition-not-met", "XNNPACK does not take these arguments")
_OTHER_DTYPE = Refusal("condition-not-met", "XNNPACK takes float32, float16 and quantized tensors only")
_CAST = Refusal("condition-not-met", "its operands differ in dtype, and XNNPACK leaves the cast")
_DYNAMIC = Refusal("dynamic-shape", "XNNPACK does not take it with these sizes dynamic")


class Partitioner(XnnpackPartitioner):
    def _check_if_called_from_to_backend(self) -> bool:
        return False  # it only decides on a warning, and reads the source of every frame to do so


class Delegation:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._configs = Partitioner().target_partitioner_configs
        self.preserved = tuple(filter(None, (each.get_original_aten() for each in self._configs.values())))
        """The operators that are not decomposed where XNNPACK takes them."""
        self._memory = Memory(self._ask, for_delegate=True)

    def config_for(self, name: str) -> Any:
        overload = operators.find(name)
        if overload is None or (stages.refusal_by_name(name) and overload not in self.preserved):
            return None
        return self._configs.get(format_target_name(stages.edge_operator(overload).__name__))

    def refusals(self, probes: Sequence[Probe], program: ExportedProgram) -> dict[Probe, Refusal | None]:
        found: dict[Probe, Refusal | None] = {}
        for probe in probes:
            if self.config_for(probe.call.operator) is None:
                found[probe] = NO_CONVERTER
            elif not any(each.dtype in _DTYPES for each in tensors(evaluate("[inputs, outputs]", probe.call))):
                found[probe] = _OTHER_DTYPE
        answers = self._memory.answers([each for each in probes if each not in found])
        return found | {probe: refusal or self._for_dynamic_sizes(probe, program) for probe, refusal in answers.items()}

    def _for_dynamic_sizes(self, probe: Probe, program: ExportedProgram) -> Refusal | None:
        """A probe has the sizes of the example, so the partitioner is also shown the node itself."""
        if not holds("dynamic(inputs) or dynamic(outputs)", probe.call):
            return None
        with mock.patch.object(probe.node, "target", stages.edge_operator(probe.node.target)):
            return None if self.config_for(probe.call.operator).check_constraints(probe.node, program) else _DYNAMIC

    def _ask(self, probes: Sequence[Probe]) -> list[Refusal | None]:
        try:
            program = ProbeProgram(probes)
            edge = program.to_edge().exported_program()
            with _reasons() as reasons:
                matched = {node for nodes in Partitioner().get_matched_nodes_from_configs(edge) for node in nodes}
        except Exception as error:
            return [Refusal("delegate-fails", summary_of(error))] if len(probes) == 1 else in_halves(self._ask, probes)
        left = {node: owner for node, owner in program.owners_in(edge.graph).items() if node not in matched}
        declined = {owner: _CAST for node, owner in left.items() if _casts_an_input(node, edge)} | {
            owner: Refusal(_DECLINED.kind, _in_general(reasons[node])) if node in reasons else _DECLINED
            for node, owner in left.items()
            if node.target is stages.edge_operator(probes[owner].node.target)
        }
        ran = iter(self._run([each for owner, each in enumerate(probes) if owner not in declined]))
        return [declined.get(owner) or next(ran) for owner in range(len(probes))]

    def _run(self, probes: Sequence[Probe]) -> list[Refusal | None]:
        if not probes:
            return []
        try:
            program = ProbeProgram(probes)
            with generating_code():
                written = program.to_edge().to_backend(Partitioner()).to_executorch().buffer
        except Exception as error:
            complaint: str | None = summary_of(error)
        else:
            complaint = self._runtime.complaint(written, program.inputs)
        if complaint is None:
            return [None] * len(probes)
        return [Refusal("delegate-fails", complaint)] if len(probes) == 1 else in_halves(self._run, probes)


def _casts_an_input(node: Node, program: ExportedProgram) -> bool:
    is_cast = node.op == "call_function" and "_to_dim_order_copy" in operators.name_of(node.target)
    return is_cast and node.all_input_nodes[0].name in program.graph_signature.user_inputs


@contextlib.contextmanager
def _reasons() -> Iterator[dict[Node, str]]:
    found: dict[Node, str] = {}

    def note(_: object, node: Node, reason: str) -> None:
        found.setdefault(node, summary_of(Exception(reason)).partition(": ")[2].rstrip("."))

    with mock.patch.object(WhyNoPartition, "__call__", note):
        yield found


def _in_general(reason: str) -> str:
    """Without what the sample had, which a user would take for a fact about their own call."""
    return "XNNPACK leaves it: " + re.sub(r", got .*", "", reason)
