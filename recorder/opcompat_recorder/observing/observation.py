"""What a backend made of one sample."""

from dataclasses import dataclass, field

from opcompat_recorder.calls import Call

CONSTANT = "#"
Source = int | str
"""Where a value comes from: the step with this index, the argument with this name, or CONSTANT."""


@dataclass(frozen=True)
class Step:
    operator: str
    inputs: tuple[Source, ...]


@dataclass(frozen=True, order=True)
class Failure:
    operator: str
    kind: str
    reason: str = ""
    via: tuple[str, ...] = field(default=(), compare=False)
    """The operators between the saved one and this one."""


@dataclass(frozen=True)
class Observation:
    call: Call
    """As `torch.export` saved it."""
    failures: tuple[Failure, ...]
    steps: tuple[Step, ...] | None = None
    """None if the lowering raised."""
    results: tuple[Source | None, ...] = ()
    """None for a result that the sample does not use."""
    passed_through: frozenset[str] = frozenset()
    validated: tuple[tuple[Call, bool], ...] = ()
    companion: tuple[Failure, ...] = ()
    """The failures on the backend that shares this lowering."""
