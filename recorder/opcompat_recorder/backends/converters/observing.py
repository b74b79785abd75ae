"""Takes each call of a decomposed program through a converter's later stages, apart from the others."""

import operator
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from torch.export import ExportedProgram
from torch.fx import Node

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Observed
from opcompat_recorder.backends.converters.excerpt import is_written
from opcompat_recorder.backends.converters.toolchain import UNANSWERED, Stop, Toolchain
from opcompat_recorder.calls import Call
from opcompat_recorder.observing.errors import RecorderError
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.probing.probes import Probe, Values, apart_from_the_batch, gives_tensors
from opcompat_recorder.stages import Refusal


class LaterStages:
    def __init__(self, toolchain: Toolchain, stop_by_name: Callable[[str], Stop | None]) -> None:
        self._toolchain, self._stop_by_name = toolchain, stop_by_name
        self._known: dict[str, Refusal | None] = {}

    def observe(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Observed:
        lowered = self._toolchain.decompose(program)
        calls = [n for n in lowered.graph.nodes if n.op == "call_function" and n.target is not operator.getitem]
        return Observed(lowered.graph, self.fates(lowered, inputs, calls))

    def fates(
        self, lowered: ExportedProgram, inputs: tuple[Any, ...], calls: list[Node]
    ) -> dict[Node, dict[str, Observation]]:
        values = Values(lowered, inputs)
        stops = {node: self._stop_by_name(operators.name_of(node.target)) for node in calls}
        probes = (Probe(node, values) for node in calls if not stops[node] and gives_tensors(node))
        answers = self._answers([probe for probe in probes if probe.has_values()])
        answers |= {node: stop for node, stop in stops.items() if stop}
        return {node: self._fates(_call_at(node), stop) for node, stop in answers.items()}

    def _answers(self, probes: list[Probe]) -> dict[Node, Any]:
        keys = {probe: re.sub(r"Symbol\(text='.*?'\)", "s", repr(_call_at(probe.node))) for probe in probes}
        novel = {key: probe for probe, key in keys.items() if key not in self._known}
        try:
            with apart_from_the_batch():
                self._known |= dict(zip(novel, self._toolchain.ask(list(novel.values())), strict=True))
        except Exception as error:  # the observer would take it for the decomposition's
            raise RecorderError("asking about the lowered calls failed") from error
        for key in novel:
            if (stop := self._known[key]) and stop.kind == UNANSWERED.kind:
                print(f"not asked about {key}: {stop.reason}", file=sys.__stderr__)
        return {probe.node: self._known[key] for probe, key in keys.items()}

    def _fates(self, call: Call, stop: Stop | None) -> dict[str, Observation]:
        """Only the stages that the call reaches."""
        if stop and stop.kind == UNANSWERED.kind:
            return {}
        stages = list(self._toolchain.kinds)
        passed = {name: Observation(call) for name in stages[: stages.index(stop.stage) if stop else None]}
        return passed | ({stop.stage: Observation(call, Refusal(stop.kind, stop.reason))} if stop else {})


def _call_at(node: Node) -> Call:
    return replace(operators.call_at(node), written=gives_tensors(node) and is_written(node))
