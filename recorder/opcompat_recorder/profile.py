"""Puts together each operator's line of a profile: its facts, its converter and what was recorded of it."""

import math
from collections.abc import Mapping
from typing import Any

import torch

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import NO_CONVERTER, Backend, Converter
from opcompat_recorder.calls import Value
from opcompat_recorder.conditions import names_in
from opcompat_recorder.fitting.entry import FailureRule
from opcompat_recorder.fitting.lowerings import KEPT
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.recording import Recorded

# Older files hold these. Today's export cannot be made to save one, and lowering treats them as it does assertions.
_OLDER_ASSERTIONS = ("aten.sym_constrain_range.default", "aten.sym_constrain_range_for_size.default")
Json = dict[str, Any]


def entries(backend: Backend, recorded: Mapping[str, Recorded], scripted: Mapping[str, Observation]) -> dict[str, Json]:
    converters, decomposed = backend.converters(), backend.decomposed()
    taken = {name for name, each in converters.items() if each.stopped in (None, NO_CONVERTER)}
    names = {*map(operators.name_of, operators.registered(*operators.NAMESPACES)), *converters, *decomposed, *scripted}
    found = {}
    for name in names:
        fields = _facts(name) | _converter(converters.get(name)) | ({"decomposed": True} if name in decomposed else {})
        fields |= backend.facts_of(name)
        if name in scripted:
            fields |= _fate(name, scripted[name], converters.get(name))
        elif name in _OLDER_ASSERTIONS:
            fields["like"] = "aten._assert_scalar.default"
        elif name in recorded:
            fields |= _recorded(recorded[name])
        elif name in decomposed or "mutates" in fields or (name not in taken and _is_composite(name)):
            fields["unrecorded"] = True
        found[name] = fields | _defaults(name, fields)
    return found


def _is_composite(name: str) -> bool:
    overload = operators.find(name)
    return overload is not None and operators.is_composite(overload)


def _facts(name: str) -> Json:
    overload = operators.find(name)
    if overload is None:
        return {}
    facts = {
        "views": operators.viewed_argument(overload),
        "mutates": operators.mutated_arguments(overload),
        "random": torch.Tag.nondeterministic_seeded in overload.tags,
        "effect": not overload._schema.returns,
    }
    return {key: value for key, value in facts.items() if value}


def _converter(converter: Converter | None) -> Json:
    if converter is None:
        return {}
    if converter.stopped:
        return {} if converter.stopped == NO_CONVERTER else {"stopped": converter.stopped.kind}
    refusals = [{"when": when, "reason": reason} for when, reason in converter.refusals]
    fields = {"refuses": refusals, "staticOnly": converter.static_only}
    return {"converter": {key: value for key, value in fields.items() if value}}


def _recorded(recorded: Recorded) -> Json:
    fields: Json = {"samples": len(recorded.seen)}
    if recorded.entry is None:
        return fields | {"like": recorded.like}
    if list(recorded.entry.lowerings) != [KEPT]:
        fields["lowerings"] = [each.as_json() for each in recorded.entry.lowerings]
    if recorded.entry.failures:
        fields["failures"] = [each.as_json() for each in recorded.entry.failures]
    return fields


def _fate(name: str, seen: Observation, converter: Converter | None) -> Json:
    """A script holds other operators too, so only this one's presence and its own failures count."""
    failures = [each for each in seen.failures if each.operator == name or each.operator.startswith("higher_order.")]
    if seen.steps is not None and not failures and all(step.operator != name for step in seen.steps):
        return {"samples": 1, "lowerings": [{"steps": [], "results": []}]}
    unforeseen = [each for each in failures if converter or each.operator != name or each.kind != "no-converter"]
    fields: Json = {"samples": 1, "failures": [FailureRule(each).as_json() for each in unforeseen]}
    if seen.steps is not None and all(step.operator != name for step in seen.steps):
        fields["lowerings"] = [{"steps": [[each.operator] for each in failures], "results": []}]
    return {key: value for key, value in fields.items() if value}


def _defaults(name: str, fields: Json) -> Json:
    """A saved call leaves out the arguments at their defaults, and conditions need them."""
    rules = [*fields.get("converter", {}).get("refuses", []), *fields.get("lowerings", []), *fields.get("failures", [])]
    read = {each for rule in rules if "when" in rule for each in names_in(rule["when"])}
    overload = operators.find(name)
    defaults = operators.defaults(overload) if overload else {}
    needed = {each: value for each, value in defaults.items() if each in read and _is_json(value)}
    return {"defaults": needed} if needed else {}


def _is_json(value: Value) -> bool:
    return value is not None and not (isinstance(value, float) and not math.isfinite(value))
