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
from opcompat_recorder.backends.executorch import edge
from opcompat_recorder.backends.executorch.probes import ProbeProgram
from opcompat_recorder.backends.executorch.runtime import Runtime
from opcompat_recorder.observing.errors import of_the_backend, summary_of
from opcompat_recorder.probing.memory import Memory, in_halves
from opcompat_recorder.probing.probes import Probe, generating_code
from opcompat_recorder.stages import NO_CONVERTER, Refusal

_DECLINED = Refusal("condition-not-met", "XNNPACK does not take these arguments")


class Partitioner(XnnpackPartitioner):
    def _check_if_called_from_to_backend(self) -> bool:
        return False  # it only decides on a warning, and reads the source of every frame to do so


class Delegation:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._configs = Partitioner().target_partitioner_configs
        self.preserved = tuple(filter(None, (each.get_original_aten() for each in self._configs.values())))
        """The operators that are not decomposed where XNNPACK takes them."""
        self._memory = Memory(self._run, edge.blames_dtypes, is_compiler=True)

    def config_for(self, name: str) -> Any:
        overload = operators.find(name)
        if overload is None or (edge.refusal_by_name(name) and overload not in self.preserved):
            return None
        return self._configs.get(format_target_name(edge.edge_operator(overload).__name__))

    def refusals(self, probes: Sequence[Probe], program: ExportedProgram) -> dict[Probe, Refusal | None]:
        found = {probe: self._declined(probe, program) for probe in probes}
        return found | self._memory.answers([probe for probe, refusal in found.items() if refusal is None])

    def _declined(self, probe: Probe, program: ExportedProgram) -> Refusal | None:
        """The partitioner is shown the node itself, which has the symbolic sizes that a probe lacks."""
        if (config := self.config_for(probe.call.operator)) is None:
            return NO_CONVERTER
        with mock.patch.object(probe.node, "target", edge.edge_operator(probe.node.target)), _reasons() as reasons:
            if config.check_constraints(probe.node, program) and config.get_node_and_deps(probe.node, program):
                return None
        return Refusal(_DECLINED.kind, _in_general(reasons[0])) if reasons else _DECLINED

    def _run(self, probes: Sequence[Probe]) -> list[Refusal | None]:
        if not probes:
            return []
        try:
            program = ProbeProgram(probes)
            with generating_code():
                written = program.to_edge().to_backend(Partitioner()).to_executorch().buffer
        except Exception as error:
            complaint: str | None = of_the_backend(error)
        else:
            complaint = self._runtime.complaint(written, program.inputs)
        if complaint is None:
            return [None] * len(probes)
        return [Refusal("delegate-fails", complaint)] if len(probes) == 1 else in_halves(self._run, probes)


@contextlib.contextmanager
def _reasons() -> Iterator[list[str]]:
    found: list[str] = []

    def note(_: object, node: Node, reason: str) -> None:
        found.append(summary_of(Exception(reason)).partition(": ")[2].rstrip("."))

    with mock.patch.object(WhyNoPartition, "__call__", note):
        yield found


def _in_general(reason: str) -> str:
    """Without what the sample had, which a user would take for a fact about their own call."""
    return "XNNPACK leaves it: " + re.sub(r", got .*", "", reason)
