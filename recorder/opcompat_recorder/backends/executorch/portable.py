"""ExecuTorch with the portable, optimized and quantized kernels of its stock runtime."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.metadata import version
from typing import Any

from executorch.exir.tracer import _default_decomposition_table
from torch.export import ExportedProgram

from opcompat_recorder import operators, whole_programs
from opcompat_recorder.backends.backend import Backend, Lowered, Observed, release, torch_version
from opcompat_recorder.backends.executorch import (
    attention,
    checks,
    edge,
    kernels,
    linking,
    passes,
    probes,
    recurrent,
    restated,
    runtime,
    sampling,
    shuffling,
    sizes,
    whole,
)
from opcompat_recorder.backends.executorch.delegation import Delegation
from opcompat_recorder.backends.executorch.observing import CONTROL_FLOW, STAGE_OF, LaterStages
from opcompat_recorder.calls import Call
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.samples.sample import Sample, SampleSet
from opcompat_recorder.stages import NO_CONVERTER, Json, Limit, Refusal, Stage

_LONG_LOWERING = 15
_RARE = (
    "['float8_e4m3fn', 'float8_e4m3fnuz', 'float8_e5m2', 'float8_e5m2fnuz', 'float8_e8m0fnu',"
    " 'uint16', 'uint32', 'uint64']"
)
# Kernels are compiled for each dtype, so those that were recorded say nothing of another.
_RARE_DTYPE = Limit(
    Refusal("unrecorded", "no recorded call has a float8 tensor, or an unsigned one of over 8 bits"),
    " or ".join(f"dtypes([inputs, outputs])[{at}] in {_RARE}" for at in (0, 1, -1)),
    sure=False,
)
_UNTRIED_LAYOUT = Limit(
    Refusal("kernel-refuses", "many kernels refuse a channels-last tensor, and this one was not tried with any"),
    "channels_last(inputs)",
    sure=False,
)
WORDING = {
    "predicates": {
        "no-converter": "has no kernel",
        "not-core-aten": "is not in the Core ATen set, so lowering to the edge dialect fails",
        "edge-dtype": "has dtypes that the edge dialect refuses, so lowering fails",
        "no-out-variant": "has no out variant, so to_executorch fails",
    },
    "advice": {
        "not-core-aten": "If the app links a kernel for it, put the operator in _core_aten_ops_exception_list of"
        " EdgeCompileConfig, and under 'supported' in a profile that extends {profile}.",
        "edge-dtype": "If its operands are real numbers, cast them to one common dtype, such as float32.",
        "no-out-variant": "Register an out variant with torch.library, and link a kernel for it into the app. Then name"
        " it under 'kernels' in a profile that extends {profile}.",
        "delegate-fails": "To keep such calls on a portable kernel, give XnnpackPartitioner a list of configs that"
        " lacks the one for this operator.",
    },
}


def _untried_layout(operator: str, seen: Sequence[Call]) -> Limit | None:
    return None if any(call.has_channels_last for call in seen) else _UNTRIED_LAYOUT


class Portable(Backend):
    name = "executorch"
    version = release(version("executorch"))
    preserves = False
    """Whether the decomposition leaves whole the operators that XNNPACK wants so."""

    def __init__(self, base: "Portable | None" = None) -> None:
        self._base: Portable = base or self
        self._runtime: runtime.Runtime = base._runtime if base else runtime.Runtime()
        self._delegation: Delegation = base._delegation if base else Delegation(self._runtime)
        self._later: LaterStages = base._later if base else LaterStages(self._runtime, self._delegation)
        self._whole = self._delegation.preserved if self.preserves else ()
        self._table = {key: each for key, each in _default_decomposition_table().items() if key not in self._whole}

    def versions(self) -> dict[str, str]:
        return {"torch": torch_version(), "executorch": version("executorch").split("+")[0]}

    def observing_code(self) -> list[Any]:
        return [LaterStages, Delegation, edge, kernels, probes, runtime, whole]

    @cached_property
    def _stages(self) -> dict[str, Stage]:
        names = [*map(operators.name_of, operators.registered(*operators.NAMESPACES)), *edge.ARITHMETIC]
        stops = {name: why for name in names if (why := edge.refusal_by_name(name))}
        for name in (name for each in self._whole if stops.get(name := operators.name_of(each)) == edge.NOT_CORE):
            del stops[name]

        def stopped_by(stage: str) -> dict[str, list[Limit]]:
            return {name: [Limit(why)] for name, why in stops.items() if STAGE_OF[why.kind] == stage}

        def kernel(name: str) -> str | None:
            return linking.dotted(found) if (found := edge.kernel_of(name)) else None

        written = {name: line for name in names if (line := linking.kernel_line(name))}
        configured = {name: restated.limits_of(name) for name in names if self._delegation.config_for(name)}
        cast = passes.with_casts
        stages = (
            Stage("decompose", lowers=True, further_keys=whole_programs.further_keys(self._base)),
            Stage("edge", stopped_by("edge"), further_keys=passes.further_keys()),
            Stage("verify", prepare=cast, further_keys=sizes.frozen_by_the_verifier()),
            Stage("delegate", configured, NO_CONVERTER, falls_back=True, optional=True, prepare=cast),
            Stage("emit", stopped_by("emit"), further_keys=written | sizes.of_loops(self._runtime)),
            Stage("load", stopped_by("load"), key_of=lambda _: None),  # the list of kernels says it all
            Stage("run", prepare=cast, key_of=kernel, untried=_untried_layout),
        )
        return {each.name: each for each in stages}

    def stages(self) -> Sequence[Stage]:
        return list(self._stages.values())

    def profiles(self) -> list[Json]:
        own = self.profile("ExecuTorch", list(self.described_stages([]).values()), **WORDING)
        return [own, *(each for variant in self.variants().values() for each in variant.profiles())]

    def described_stages(self, delegates: list[str]) -> dict[str, Json]:
        """Without the delegate's."""
        settings: dict[str, Json] = {
            "decompose": {"checks": self._base._decomposition_checks, "blocksOn": ["frozen-size"]},
            "edge": {
                "converts": not delegates,
                "followsLayouts": True,
                "promotion": {"cast": passes.CAST, "ofSizes": "aten.scalar_tensor.default"},
            },
            "verify": {"blocksOn": ["frozen-size"]},
            "emit": {
                "gives": "kernels",
                "blocksOn": ["frozen-size"],
                "writeBack": "aten.copy_.default",
                "checks": checks.of_memory_planning(self._runtime),
                "patterns": sizes.readers_of_nonzero(self._runtime) + sizes.views_of_loops(self._runtime),
            },
            "load": {"dialect": "kernels", "rules": None, "runtime": linking.described(delegates)},
            "run": {"dialect": "kernels", "refuses": [_RARE_DTYPE.as_json()]},
        }
        return {name: self._base.described(self._stages[name], **each) for name, each in settings.items()}

    @cached_property
    def _decomposition_checks(self) -> list[Json]:
        return whole_programs.checks(self)

    @cached_property
    def _xnnpack(self) -> Backend:
        from opcompat_recorder.backends.executorch.xnnpack import Xnnpack  # which extends this class

        return Xnnpack(self)

    def variants(self) -> Mapping[str, Backend]:
        return {"xnnpack": self._xnnpack}

    def restated_lowerings(self) -> Mapping[str, Json]:
        return recurrent.lowerings(self._table) | attention.lowerings(self._table) | shuffling.lowerings(self._table)

    def taken(self) -> frozenset[str]:
        names = map(operators.name_of, operators.registered(*operators.NAMESPACES))
        kernels = (name for name in names if not edge.refusal_by_name(name))
        return frozenset((*kernels, *map(operators.name_of, self._whole), *edge.ARITHMETIC, *CONTROL_FLOW))

    def is_settled(self, operator: str) -> bool:
        is_preserved = operators.find(operator) in self._whole
        return edge.refusal_by_name(operator) is not None and not is_preserved  # a kernel checks its arguments

    def calls_for_details(self, seen: Sequence[Observation]) -> bool:
        """That XNNPACK leaves other dtypes and layouts is no sign that an operator has more to it."""
        contiguous = [each for each in seen if not each.call.has_channels_last]
        usual = [each for each in contiguous if sampling.is_usual(each.call)]
        without_delegate = {each.refusing_stages() - {"delegate"} for each in contiguous}
        return len(without_delegate) > 1 or super().calls_for_details(usual)

    def decomposed(self) -> frozenset[str]:
        return frozenset(map(operators.name_of, self._table))

    def choose(self, samples: SampleSet) -> SampleSet:
        return sampling.chosen(samples, {name for name in samples.samples if not edge.refusal_by_name(name)})

    def is_worth_asking(self, sample: Sample, first: Observation) -> bool:
        """Other dtypes do not save a call that is stopped by name, and a long lowering has kernels that others test."""
        is_stopped = not first.refusing_stages().isdisjoint(("edge", "emit", "load"))
        is_long = len(first.operators) > _LONG_LOWERING and not sampling.is_16_bit(sample)
        return not (sampling.differs_in_dtype_alone(sample) and (is_stopped or is_long))

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        """Really lowers, writes, loads and runs the program, with no short cut."""
        return whole.lower(program, inputs, self._runtime, delegated=self.preserves)

    def observe(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Observed:
        return self._later.observe(program, program.run_decompositions(dict(self._table)), inputs, self.preserves)
