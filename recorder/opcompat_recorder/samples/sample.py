"""One call to try, with real tensors, and how it sits in a program."""

import enum
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from torch.utils import _pytree as pytree

from opcompat_recorder import operators


class Round(enum.IntEnum):
    """When a sample is worth its time. Later rounds run only for operators whose answers call for them."""

    FIRST = 0
    SURVEY = 1
    """Unless the backend's tables already say all there is to say."""
    DETAIL = 2
    """If some real-valued calls fail and others do not."""
    COMPLEX = 3
    """If a complex-valued call passes."""


class Dynamic(enum.Enum):
    NOTHING = enum.auto()
    BATCH = enum.auto()
    EVERY_SIZE = enum.auto()
    SIZE_ARGUMENTS = enum.auto()
    """Every size, and the integer arguments that may be symbolic."""
    NUMBERS = enum.auto()
    """The whole numbers given for a Scalar or a Tensor, as in `x / x.shape[0]`."""
    SECOND = enum.auto()
    """The second size alone, as the length of a sequence."""
    LAST = enum.auto()


@dataclass(frozen=True)
class Sample:
    operator: str
    arguments: Mapping[str, Any]
    round: Round = Round.FIRST
    dynamic: Dynamic = Dynamic.NOTHING
    constant: tuple[str, ...] = ()
    """The arguments that are weights of the module."""
    used: tuple[int, ...] | None = None
    """The results that the program returns; None for all."""
    written: bool = False
    """Whether the program writes to the view that the call returns."""
    ours: bool = False
    """Written in `gaps` for a setting that models use, and so asked wherever the survey is."""
    script: Callable[..., Any] | None = field(default=None, compare=False)
    """Code that makes the call, for operators that cannot be called directly."""

    @cached_property
    def key(self) -> str:
        described = [(name, operators.describe(value)) for name, value in self.arguments.items()]
        identity = (self.operator, described, self.dynamic.name, self.constant, self.used, self.written)
        return hashlib.sha256(repr(identity).encode()).hexdigest()[:20]

    @cached_property
    def is_complex(self) -> bool:
        described = repr([operators.describe(value) for value in self.arguments.values()])
        makes_complex = any(word in self.operator for word in ("complex", "fft", "stft", "polar", "eig"))
        return makes_complex or "complex" in described

    @property
    def has_channels_last(self) -> bool:
        held = pytree.tree_leaves(dict(self.arguments))
        return any(isinstance(each, torch.Tensor) and operators.is_channels_last(each) for each in held)

    def fits_installed_torch(self) -> bool:
        overload = operators.find(self.operator)
        if overload is None:
            return False
        schema = overload._schema.arguments
        required = {each.name for each in schema if not each.has_default_value()}
        return required <= set(self.arguments) <= {each.name for each in schema}


@dataclass(frozen=True)
class SampleSet:
    samples: Mapping[str, list[Sample]]
    twins: Mapping[str, str]
    """In-place forms and aliases, each with the operator that it should behave like."""

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        torch.save(self, partial, pickle_protocol=4)  # older ones cannot name a memory format
        partial.replace(path)

    @staticmethod
    def load(path: Path) -> "SampleSet":
        whole: SampleSet = torch.load(path, weights_only=False)
        usable = {name: [s for s in samples if s.fits_installed_torch()] for name, samples in whole.samples.items()}
        return SampleSet({name: samples for name, samples in usable.items() if samples}, whole.twins)
