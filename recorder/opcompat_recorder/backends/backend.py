"""What the recorder needs from a backend. A new backend is one subclass, named in `registry`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.fx import Graph, Node

from opcompat_recorder import operators
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.samples.sample import Dynamic, Sample, SampleSet
from opcompat_recorder.stages import Json, Limit, Refusal, Stage, present


@dataclass(frozen=True)
class Lowered:
    graph: Graph
    refusals: Mapping[Node, Refusal]


@dataclass(frozen=True)
class Observed:
    graph: Graph
    """After the decomposition."""
    fates: Mapping[Node, Mapping[str, Observation]]
    """What each later stage made of a node, by the stage's name."""


class Backend(ABC):
    name: str
    version: str
    rewrites_complex = False
    """Whether it turns complex calls into real ones, so that even an operator it takes as it is needs such a sample."""
    shares_later_stages = False
    """For a variant: whether its base's observations of the stages after the decomposition hold for it too."""
    learns_from_models = False
    """Whether it has `observe_model`."""
    traces: frozenset[str] = frozenset()
    """For a variant: what a changed operator becomes. That betrays one inside C++, where tracing cannot look."""

    @property
    def id(self) -> str:
        return f"{self.name}@{self.version}"

    def versions(self) -> dict[str, str]:
        """Of the packages that its answers depend on."""
        return {"torch": torch_version()}

    @abstractmethod
    def stages(self) -> Sequence[Stage]:
        """The first is the decomposition."""

    @abstractmethod
    def profiles(self) -> list[Json]:
        """The content of each `profile.json` that comes out of its recording."""

    @abstractmethod
    def decomposed(self) -> frozenset[str]:
        """The operators in the backend's table of decompositions."""

    @abstractmethod
    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        """Runs the real lowering, and asks the real backend about each node that is left."""

    def observe(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Observed:
        """As `lower`, for a program whose calls each stand for one in the middle of a model."""
        lowered = self.lower(program, inputs)
        judged = [
            node for node in lowered.graph.nodes if node.op == "call_function" and hasattr(node.target, "_schema")
        ]
        fates = {node: Observation(operators.call_at(node), lowered.refusals.get(node)) for node in judged}
        return Observed(lowered.graph, {n: {s.name: fate for s in self.stages()[1:]} for n, fate in fates.items()})

    def observe_model(self, file: Path) -> Observation | None:
        """What the stages after the decomposition make of the calls of a saved model; None if it teaches nothing."""
        raise NotImplementedError

    def observing_code(self) -> list[Any]:
        """The classes and modules whose code decides its answers."""
        return [Backend, type(self)]

    def taken(self) -> frozenset[str]:
        """The operators that may reach the stage after the decomposition as they are."""
        listed = self.stages()[1].listed
        return frozenset(name for name, limits in listed.items() if not _stops_every_call(limits))

    def is_settled(self, operator: str) -> bool:
        """Whether its tables say all about an operator that is not lowered, so that one sample is enough."""
        return True

    def calls_for_details(self, seen: Sequence[Observation]) -> bool:
        """Whether an operator's first samples went so many ways that it needs more."""
        refusals = (fate.refusal for each in seen for step in each.all_steps for fate in step.fates.values())
        raises = any(each.refusal for each in seen) or any(each and each.kind.endswith("-fails") for each in refusals)
        return raises or len({each.refusing_stages() for each in seen}) > 1

    def choose(self, samples: SampleSet) -> SampleSet:
        """The samples that are worth this backend's time."""
        return samples

    def is_worth_asking(self, sample: Sample, first: Observation) -> bool:
        """Given the answer to its operator's first sample.

        A layout matters only to a decomposition, and so do the sizes of a lone operand of a pointwise operator."""
        overload = operators.find(sample.operator)
        is_unary = overload is not None and torch.Tag.pointwise in overload.tags and len(sample.arguments) == 1
        return not (
            first.is_kept and (sample.has_channels_last or (is_unary and sample.dynamic is not Dynamic.NOTHING))
        )

    def variants(self) -> Mapping[str, "Backend"]:
        """The same backend under other settings, such as an ONNX opset."""
        return {}

    def differs_from(self, base: "Backend") -> frozenset[str]:
        """For a variant: the operators that it treats otherwise than its base."""
        return frozenset()

    def restated_lowerings(self) -> Mapping[str, Json]:
        """By operator, a decomposition that takes the place of the fitted ones wherever its condition holds."""
        return {}

    def profile(self, title: str, stages: list[Json], **settings: Any) -> Json:
        return {"id": self.id, "title": title, "recordedWith": self.versions(), **settings, "stages": stages}

    def described(self, stage: Stage, **settings: Any) -> Json:
        """A stage's entry in `profile.json`."""
        unlisted = stage.unlisted and stage.unlisted.kind
        general = [each.as_json() for each in stage.general]
        own = {"name": stage.name, "rules": f"{self.id}/{stage.name}", "unlisted": unlisted}
        return present(own | {"fallsBack": stage.falls_back, "refuses": general} | settings)


def _stops_every_call(limits: Sequence[Limit]) -> bool:
    return any(not each.when and each.refusal.kind != "condition-not-met" for each in limits)


def release(version: str) -> str:
    return ".".join(version.split(".")[:2])


def torch_version() -> str:
    return str(torch.__version__).split("+")[0]


def calls_in(module: torch.nn.Module) -> list[Node]:
    """The calls of a graph module and of the graphs nested in it."""
    graphs = [each.graph for each in module.modules() if isinstance(each, torch.fx.GraphModule)]
    return [node for graph in graphs for node in graph.nodes if node.op == "call_function"]


def has_settled_symbol(node: Node) -> bool:
    """A symbolic size that turned out constant is no int to a backend's check, but looks like one to a condition."""
    values = (each.meta.get("val") for each in node.all_input_nodes)
    sizes = (size for value in values if isinstance(value, torch.Tensor) for size in value.shape)
    return any(isinstance(size, torch.SymInt) and size.node.expr.is_Integer for size in sizes)
