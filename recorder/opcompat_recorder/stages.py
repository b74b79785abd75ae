"""A backend as a list of stages, and what its own tables say of each before any sample is tried."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from opcompat_recorder.calls import Call
from opcompat_recorder.conditions import holds

Json = dict[str, Any]


@dataclass(frozen=True, order=True)
class Refusal:
    kind: str
    """The id of a finding kind, such as `no-converter`."""
    reason: str = ""


NO_CONVERTER = Refusal("no-converter")
DYNAMIC_SHAPE = Refusal("dynamic-shape", "its converter takes static shapes only")
FROZEN_SIZE = Refusal("frozen-size")
FALLBACK_KINDS = ("no-converter", "condition-not-met", "dynamic-shape")
"""Any other kind stops even a backend that can fall back."""


@dataclass(frozen=True)
class Limit:
    """The calls of one operator that a stage refuses for one reason."""

    refusal: Refusal
    when: str = ""
    sure: bool = True
    """False if some of the calls that match were taken, and no condition tells them from the others."""
    detail: str = ""
    """A sentence about the refused call, with terms in braces: `This call's has {rank(self)} dimensions.`"""

    def as_json(self) -> Json:
        fields = {"when": self.when, "kind": self.refusal.kind, "reason": self.refusal.reason}
        return present(fields | {"detail": self.detail, "uncertain": not self.sure})


def refused_when(condition: str, reason: str, detail: str = "") -> Limit:
    return Limit(Refusal("condition-not-met", reason), condition, detail=detail)


@dataclass(frozen=True)
class Stage:
    name: str
    listed: Mapping[str, Sequence[Limit]] = field(default_factory=dict)
    """The operators that the stage has an entry for, each with the limits that we restate from its source.

    A limit is left out of the profile, with a warning, if the real backend takes a call that it matches."""
    unlisted: Refusal | None = None
    falls_back: bool = False
    optional: bool = False
    """Whether a profile may do without it, so that the other stages must be told apart from it."""
    lowers: bool = False
    untried: Callable[[str, Sequence[Call]], Limit | None] = lambda operator, seen: None
    """Given an operator and its observed calls, the doubt about calls that are like none of them."""
    further_keys: Mapping[str, Json] = field(default_factory=dict)
    """For an operator's line in the stage's file."""
    prepare: Callable[[Call], Call] = lambda call: call
    """What the stages between the decomposition and this one have done to a call."""
    key_of: Callable[[str], str | None] = lambda operator: operator
    """The name under which the stage meets an operator; None to write no line for it."""
    general: Sequence[Limit] = ()
    """Limits for every operator. A call that one of them matches says nothing of its operator."""

    def drops(self, call: Call) -> bool:
        """Whether the stage is known to pass an argument on in the call's place."""
        lowerings = self.further_keys.get(call.operator, {}).get("lowerings", [])
        return any("returns" in each and holds(each["when"], call) for each in lowerings)

    def is_mild(self, kind: str) -> bool:
        return self.falls_back and kind in FALLBACK_KINDS


def present(fields: Json) -> Json:
    """Without the keys that are empty or false, which is what a missing key means."""
    return {key: value for key, value in fields.items() if value}
