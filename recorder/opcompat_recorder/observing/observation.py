"""What the stages of a backend made of one call."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field

from opcompat_recorder.calls import Call
from opcompat_recorder.stages import Refusal


@dataclass(frozen=True)
class FromStep:
    step: int
    index: int | None = None
    """Which of its results, if it gives a list."""


@dataclass(frozen=True)
class FromArgument:
    name: str
    index: int | None = None
    """Which of its items, if it is a list."""


class Nowhere(enum.Enum):
    CONSTANT = enum.auto()
    """A literal, a size, or a tensor that the backend computes ahead of time."""
    UNUSED = enum.auto()


Source = FromStep | FromArgument | Nowhere


@dataclass(frozen=True)
class Step:
    call: Call
    sources: Mapping[str, tuple[Source, ...]] = field(default_factory=dict)
    """For each argument that holds a tensor or a computed number, where each item in it comes from."""
    gives_list: bool = False
    fates: Mapping[str, "Observation"] = field(default_factory=dict)
    """What the later stages made of it, by their names."""
    via: tuple[str, ...] = ()
    """The operators between the lowered call and this one."""


@dataclass(frozen=True)
class Observation:
    """What one stage made of one call."""

    call: Call
    refusal: Refusal | None = None
    steps: tuple[Step, ...] | None = None
    """None if the stage raised, or was not seen to lower the call."""
    results: tuple[Source, ...] = ()
    bookkeeping: tuple[Step, ...] = ()
    """The steps that only compute or check sizes. A lowering has terms in their place."""
    passed_through: frozenset[str] = frozenset()
    channels_last: bool | None = None
    """Whether the result is; None if that was not looked at."""

    @property
    def all_steps(self) -> tuple[Step, ...]:
        return (*(self.steps or ()), *self.bookkeeping)

    @property
    def operators(self) -> tuple[str, ...]:
        return tuple(step.call.operator for step in self.steps or ())

    @property
    def is_model(self) -> bool:
        """Whether its steps are the calls of a whole model, for which its own call only has a name."""
        return "." not in self.call.operator

    @property
    def is_kept(self) -> bool:
        return self.operators == (self.call.operator,)

    def refusing_stages(self) -> frozenset[str]:
        """This stage's name is the empty one."""
        later = {name for step in self.all_steps for name, fate in step.fates.items() if fate.refusal}
        return frozenset(later | ({""} if self.refusal else set()))
