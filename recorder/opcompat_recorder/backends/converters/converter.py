"""What OpenVINO, Core ML and LiteRT have in common as backends."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
from torch.export import ExportedProgram

from opcompat_recorder import operators, whole_programs
from opcompat_recorder.backends.backend import Backend, Lowered, Observed, torch_version
from opcompat_recorder.backends.converters import boundary, models, sampling, structure
from opcompat_recorder.backends.converters.excerpt import Excerpt
from opcompat_recorder.backends.converters.observing import LaterStages
from opcompat_recorder.backends.converters.toolchain import Stop, Toolchain
from opcompat_recorder.calls import Call
from opcompat_recorder.conditions import evaluate, literal
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.samples.sample import Dynamic, Sample, SampleSet
from opcompat_recorder.stages import NO_CONVERTER, Json, Limit, Refusal, Stage

_UNTRIED = Limit(Refusal("unrecorded", "no call of it was recorded"), sure=False)
_UNTRIED_DTYPE = Refusal("unrecorded", "no recorded call of it has these dtypes")
_LONG_LOWERING = 25


class RefusedError(Exception):
    pass


class Converter(Backend):
    title: str
    package: str
    dynamic: Collection[Dynamic] = tuple(Dynamic)
    """The kinds of dynamic size that make a difference to it."""
    learns_from_models = True
    general_limits: Sequence[Limit] = ()
    first_stage = "decompose"
    optional_stages: Collection[str] = ()
    """Those that only some variants of the profile have."""

    def __init__(self, toolchain: Toolchain) -> None:
        toolchain.warm_up()
        self.toolchain = toolchain
        self._converting = next(iter(toolchain.kinds))
        self._later = LaterStages(toolchain, self._stop_by_name)

    @abstractmethod
    def has_converter(self, operator: str) -> bool:
        """By its table, for any operator of PyTorch or Python. True if only a call can tell."""

    @abstractmethod
    def settings(self) -> dict[str, Json]:
        """By stage, what its entry in `profile.json` has beyond the usual. Under the empty name, the profile's own."""

    def versions(self) -> dict[str, str]:
        return {"torch": torch_version(), self.package: version(self.package)}

    def observing_code(self) -> list[Any]:
        return [LaterStages, models, Excerpt, Toolchain, type(self.toolchain)]

    def stages(self) -> Sequence[Stage]:
        return self._stages

    @cached_property
    def _stages(self) -> list[Stage]:
        names = [*map(operators.name_of, operators.registered(*operators.NAMESPACES)), *structure.ARITHMETIC]
        names = [name for name in names if not structure.is_wrapper(name) and self.has_converter(name)]
        names += ["operator.getitem", *structure.wrappers_taken(self.toolchain)]
        listed: dict[str, list[Limit]] = {name: [] for name in names}
        stages = [Stage(self.first_stage, lowers=True, further_keys=whole_programs.further_keys(self))]
        stages.append(Stage(self._converting, listed, NO_CONVERTER, untried=_untried, general=self.general_limits))
        return stages + [Stage(name, optional=name in self.optional_stages) for name in list(self.toolchain.kinds)[1:]]

    @cached_property
    def boundary_checks(self) -> list[Json]:
        return boundary.checks(self.toolchain, self.title)

    def profiles(self) -> list[Json]:
        settings = self.settings()
        checks = {self.first_stage: whole_programs.checks(self), self._converting: self.boundary_checks}
        stages = []
        for stage in self.stages():
            converts = stage.name == self._converting
            own: Json = {"converts": converts, "tracksConstants": converts} | settings.get(stage.name, {})
            own["checks"] = [*checks.get(stage.name, ()), *own.get("checks", ())]
            stages.append(self.described(stage, **own))
        return [self.profile(self.title, stages, **settings[""])]

    def _stop_by_name(self, operator: str) -> Stop | None:
        return None if operator in self.stages()[1].listed else Stop(NO_CONVERTER.kind, "", self._converting)

    def is_settled(self, operator: str) -> bool:
        return self._stop_by_name(operator) is not None  # a converter is code, and may raise

    def choose(self, samples: SampleSet) -> SampleSet:
        decomposed = self.decomposed()
        return sampling.chosen(samples, self.dynamic, lambda name: name not in decomposed and self.has_converter(name))

    def is_worth_asking(self, sample: Sample, first: Observation) -> bool:
        """Nothing saves a call that has no converter, and a long lowering is made of calls that others test."""
        refusals = (fate.refusal for step in first.all_steps for fate in step.fates.values())
        if first.is_kept and NO_CONVERTER in refusals:
            return False
        is_long = len(first.operators) > _LONG_LOWERING
        return (sample.ours or not is_long or sample.dynamic is Dynamic.BATCH) and super().is_worth_asking(
            sample, first
        )

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        """Takes the whole program through every stage, with no short cut."""
        if stop := self.toolchain.stops_of([lambda: program])[0]:
            raise RefusedError(stop.reason)
        return Lowered(program.graph, {})

    def observe(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Observed:
        return self._later.observe(program, inputs)

    def observe_model(self, file: Path) -> Observation | None:
        stages = [name for name in self.toolchain.kinds if name not in self.optional_stages]
        return models.observed(file, self.toolchain, self._later, stages, Dynamic.BATCH in self.dynamic)


def functionalized() -> frozenset[str]:
    """The operators that `run_decompositions` replaces whatever its table says: those that may alias or write."""
    every = operators.registered(*operators.NAMESPACES)
    found = (
        each for each in every if operators.is_composite(each) and not torch._export.utils._is_preservable_cia_op(each)
    )
    return frozenset(map(operators.name_of, found))


def _untried(operator: str, seen: Sequence[Call]) -> Limit | None:
    """Converters and kernels are written dtype by dtype, so those that were recorded say nothing of another."""
    if structure.is_bookkeeping(operator):
        return None
    if not seen:
        return _UNTRIED
    tried: Mapping[str, set[Any]] = {
        t: {evaluate(t, call) for call in seen} for t in ("dtype(inputs)", "dtype(output)")
    }
    parts = (f"{term} not in {literal((None, *sorted(found - {None})))}" for term, found in tried.items())
    return Limit(_UNTRIED_DTYPE, " or ".join(parts), sure=False)
