"""What the recorder needs from a backend."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.fx import Graph, Node

from opcompat_recorder.calls import Call
from opcompat_recorder.conditions import holds
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.samples.sample import Sample, SampleSet


@dataclass(frozen=True, order=True)
class Refusal:
    kind: str
    """The id of a finding kind, such as `no-converter`."""
    reason: str = ""


NO_CONVERTER = Refusal("no-converter")
FALLBACK_KINDS = ("no-converter", "condition-not-met", "dynamic-shape")
"""Any other kind stops even a backend that can fall back."""
DYNAMIC_SHAPE = Refusal("dynamic-shape", "its converter takes static shapes only")


@dataclass(frozen=True)
class Converter:
    """An operator that the backend takes as it is."""

    refusals: Sequence[tuple[str, str]] = ()
    """Conditions under which it does not, each with the reason."""
    static_only: bool = False
    stopped: Refusal | None = None
    """Set for an operator that is not taken after all: what stops every call, where that is more than a lack."""

    def refusal_of(self, call: Call) -> Refusal | None:
        if self.stopped:
            return self.stopped
        for condition, reason in self.refusals:
            if holds(condition, call):
                return Refusal("condition-not-met", reason)
        return DYNAMIC_SHAPE if self.static_only and holds("dynamic(inputs) or dynamic(outputs)", call) else None


@dataclass(frozen=True)
class Lowered:
    graph: Graph
    refusals: Mapping[Node, Refusal]
    validated: Mapping[Node, bool] = field(default_factory=dict)
    """The real answer for each node whose converter has restated conditions, to test them against."""
    companion: Mapping[Node, Refusal] = field(default_factory=dict)
    """The refusals of another backend that shares this lowering, which spares that one its own."""


class Backend(ABC):
    name: str
    version: str
    rewrites_complex = False
    """Whether it turns complex calls into real ones, so that even an operator it takes as it is needs such a sample."""

    @abstractmethod
    def header(self) -> dict[str, Any]:
        """The profile's title, traits and `recordedWith`."""

    @abstractmethod
    def converters(self) -> Mapping[str, Converter]:
        """By operator name."""

    @abstractmethod
    def decomposed(self) -> frozenset[str]:
        """The operators in the backend's table of decompositions."""

    @abstractmethod
    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        """Runs the real lowering, and asks the real backend about each node that is left."""

    def lower_samples(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        """As `lower`, for a program whose calls each stand for one in the middle of a model."""
        return self.lower(program, inputs)

    def converter_is_certain(self, operator: str) -> bool:
        """Whether a call that reaches this converter is sure to pass, so that one sample is enough."""
        return True

    def facts_of(self, operator: str) -> dict[str, Any]:
        """Further keys for the operator's line in the profile."""
        return {}

    def choose(self, samples: SampleSet) -> SampleSet:
        """The samples that are worth this backend's time."""
        return samples

    def is_worth_asking(self, sample: Sample, first: Observation) -> bool:
        """Given the answer to its operator's first sample."""
        return True

    def companion_of(self) -> tuple[str, frozenset[str]] | None:
        """The profile whose recording also answers for this backend, and the operators for which it cannot."""
        return None

    def variants(self) -> Mapping[str, "Backend"]:
        """The same backend under other settings, such as an ONNX opset."""
        return {}

    def differs_from(self, base: "Backend") -> frozenset[str]:
        """For a variant: the operators that it treats otherwise than its base."""
        return frozenset()


def release(version: str) -> str:
    return ".".join(version.split(".")[:2])


def torch_version() -> str:
    return str(torch.__version__).split("+")[0]


def calls_in(module: torch.nn.Module) -> list[Node]:
    """The calls of a graph module and of the graphs nested in it."""
    graphs = [each.graph for each in module.modules() if isinstance(each, torch.fx.GraphModule)]
    return [node for graph in graphs for node in graph.nodes if node.op == "call_function"]
