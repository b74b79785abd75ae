"""ExecuTorch with the portable, optimized and quantized kernels of its stock runtime."""

from collections.abc import Mapping
from functools import cached_property
from importlib.metadata import version
from typing import Any

import torch
from executorch.exir.tracer import _default_decomposition_table
from torch.export import ExportedProgram
from torch.fx import Node
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import (
    FALLBACK_KINDS,
    NO_CONVERTER,
    Backend,
    Converter,
    Lowered,
    Refusal,
    release,
    torch_version,
)
from opcompat_recorder.backends.executorch import linking, runtime, sampling, stages, whole
from opcompat_recorder.backends.executorch.delegation import Delegation
from opcompat_recorder.backends.executorch.kernels import Kernels
from opcompat_recorder.backends.executorch.memory import Memory
from opcompat_recorder.backends.executorch.probes import Probe, Values
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.samples.sample import Sample, SampleSet

CONTROL_FLOW = ("higher_order.cond", "higher_order.map_impl", "higher_order.scan", "higher_order.while_loop")
_LONG_LOWERING = 15


class Portable(Backend):
    name = "executorch"
    version = release(version("executorch"))

    def __init__(self) -> None:
        self._runtime = runtime.Runtime()
        self._kernels = Memory(Kernels(self._runtime).ask)
        self._delegation = Delegation(self._runtime)
        self._table = dict(_default_decomposition_table().items())

    def header(self) -> dict[str, Any]:
        return {
            "title": "ExecuTorch",
            "unsupported": "blocks",
            "noConverter": "has no kernel",
            "runtime": linking.described(self._runtime, delegates=[]),
            "recordedWith": {"torch": torch_version(), "executorch": version("executorch").split("+")[0]},
        }

    def facts_of(self, operator: str) -> dict[str, Any]:
        return linking.needs_of(operator)

    @cached_property
    def _converters(self) -> dict[str, Converter]:
        names = [
            *map(operators.name_of, operators.registered(*operators.NAMESPACES)),
            *stages.ARITHMETIC,
            "operator.getitem",
        ]
        return {name: Converter(stopped=stages.refusal_by_name(name)) for name in names} | dict.fromkeys(
            CONTROL_FLOW, Converter()
        )

    def converters(self) -> Mapping[str, Converter]:
        return self._converters

    def converter_is_certain(self, operator: str) -> bool:
        return stages.refusal_by_name(operator) is not None  # a kernel checks its arguments when it runs

    def decomposed(self) -> frozenset[str]:
        return frozenset(map(operators.name_of, self._table))

    def choose(self, samples: SampleSet) -> SampleSet:
        return sampling.chosen(samples, {name for name in samples.samples if not stages.refusal_by_name(name)})

    def is_worth_asking(self, sample: Sample, first: Observation) -> bool:
        """Other dtypes do not save a call that is stopped by name, and a long lowering has kernels that others test."""
        is_stopped = any(
            stages.refusal_by_name(each.operator) for each in first.failures if each.kind not in FALLBACK_KINDS
        )
        return not (sampling.differs_in_dtype_alone(sample) and (is_stopped or len(first.steps or ()) > _LONG_LOWERING))

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        """Really lowers, writes, loads and runs the program, with no short cut."""
        return whole.lower(program, inputs, self._runtime, delegated=False)

    def lower_samples(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        core = self._decompose(program)
        values = Values(core, inputs)
        calls = [node for node in core.graph.nodes if node.op == "call_function"]
        portable = {node: stages.refusal_by_name(operators.name_of(node.target)) for node in calls}
        for node in calls:
            if operators.name_of(node.target) in CONTROL_FLOW:
                portable[node] = whole.refusal(program, inputs, self._runtime)
        kept_whole = self._delegation.preserved
        probes = [Probe(n, values) for n in calls if _gives_tensors(n) and (not portable[n] or n.target in kept_whole)]
        answers = self._kernels.answers([each for each in probes if not portable[each.node]])
        portable |= {probe.node: refusal for probe, refusal in answers.items()}

        # XNNPACK saves a call from a kernel that refuses it, but not from a stage that comes before.
        delegated = {node: portable[node] or (NO_CONVERTER if _computes(node) else None) for node in calls}
        offered = [
            p
            for p in probes
            if not (why := portable[p.node]) or why.kind == "kernel-refuses" or p.node.target in kept_whole
        ]
        for probe, refusal in self._delegation.refusals(offered, core).items():
            is_left = refusal is not None and refusal.kind in FALLBACK_KINDS
            delegated[probe.node] = (portable[probe.node] or refusal) if is_left else refusal
        return Lowered(core.graph, _present(portable), companion=_present(delegated))

    def _decompose(self, program: ExportedProgram) -> ExportedProgram:
        return program.run_decompositions(dict(self._table))


def _gives_tensors(node: Node) -> bool:
    results = pytree.tree_leaves(node.meta.get("val"))
    return isinstance(node.target, torch._ops.OpOverload) and any(isinstance(each, torch.Tensor) for each in results)


def _computes(node: Node) -> bool:
    """Arithmetic on sizes is no reason to say that a program falls back."""
    return _gives_tensors(node) or operators.name_of(node.target) in CONTROL_FLOW


def _present(refusals: Mapping[Node, Refusal | None]) -> dict[Node, Refusal]:
    return {node: refusal for node, refusal in refusals.items() if refusal}
