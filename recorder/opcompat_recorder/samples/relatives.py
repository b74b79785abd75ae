"""Calls for the overloads that no test reaches, borrowed from their relatives, and which operators are twins."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import torch
from torch._ops import OpOverload

from opcompat_recorder import operators
from opcompat_recorder.isolation import isolated
from opcompat_recorder.samples.harvest import Candidate, Harvest, attempt, copied, is_wanted

_MOST_BORROWED = 10


def _family(overload: OpOverload) -> str:
    name = overload._schema.name.removeprefix("aten::").strip("_")
    return name.removeprefix("special_").removeprefix("linalg_").removesuffix("_copy").removesuffix("_functional")


def borrowed(candidates: Mapping[str, list[Candidate]]) -> Iterator[Candidate]:
    families = defaultdict(list)
    for found in candidates.values():
        families[_family(found[0].overload)].append(found)
    for overload in operators.registered("aten"):
        if operators.name_of(overload) in candidates or not is_wanted(overload):
            continue
        if "Dimname" in str(overload._schema) or "generator" in overload._schema.overload_name:
            continue
        donors = [each.arguments for found in families[_family(overload)] for each in found[:: 1 + len(found) // 12]]
        if not donors and not overload._schema.name.startswith("aten::_"):
            donors = [{}]
        usable = isolated(partial(_that_run, overload, donors)) if donors else None
        yield from filter(None, (attempt(overload, arguments) for arguments in usable or ()))


def _that_run(overload: OpOverload, donors: list[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    made = (attempt(overload, _adapted(overload, arguments)) for arguments in donors)
    return [each.arguments for each in made if each and each.call.results][:_MOST_BORROWED]


def _adapted(overload: OpOverload, donor: Mapping[str, Any]) -> dict[str, Any]:
    first = next((value for value in donor.values() if isinstance(value, torch.Tensor)), torch.rand(4, 4) + 0.1)
    arguments = {}
    for each in overload._schema.arguments:
        kind = str(each.real_type)
        if each.name in donor:
            arguments[each.name] = _as_kind(donor[each.name], kind)
        elif not each.has_default_value():
            guesses = {"Tensor": first, "number": 2, "int": 1, "SymInt": 2, "float": 0.5, "bool": False}
            arguments[each.name] = guesses.get(kind, {"List[Tensor]": [first, first], "List[int]": [0]}.get(kind))
    return arguments


def _as_kind(value: Any, kind: str) -> Any:
    if isinstance(value, torch.Tensor) and "Tensor" not in kind:
        return value.flatten()[0].item() if value.numel() else 1
    if isinstance(value, int | float) and "Tensor" in kind:
        return torch.tensor(value)
    if isinstance(value, int) and "List" in kind:
        return [value]
    return value[0] if isinstance(value, list) and value and "List" not in kind else value


def twin_of(candidates: list[Candidate], paths: list[frozenset[str]]) -> str | None:
    """The operator that this one should become, with the same arguments: its functional form, or what it aliases."""
    overload = candidates[0].overload
    name = operators.name_of(overload)
    namespace, base, variant = name.split(".")
    if base.endswith("_") and not base.endswith("__"):
        suspects = [f"{namespace}.{base[:-1]}.{variant}"]
    elif operators.is_composite(overload):
        suspects = sorted(frozenset.intersection(*paths) - {name})
    else:
        suspects = []
    for suspect in suspects:
        other = operators.find(suspect)
        if (
            other
            and _signature(other) == _signature(overload)
            and (base.endswith("_") or _calls_only(candidates, other))
        ):
            return suspect
    return None


def _signature(overload: OpOverload) -> list[tuple[str, str]]:
    return [(each.name, str(each.real_type)) for each in overload._schema.arguments]


def _calls_only(candidates: list[Candidate], other: OpOverload) -> bool:
    for candidate in candidates[:6]:
        inner, arguments = Harvest(), copied(candidate.arguments)
        with contextlib.suppress(Exception):
            inner.watch(partial(operators.invoke, candidate.overload, arguments, decomposed=True))
        calls = [each.call for found in inner.candidates().values() for each in found]
        if [(call.operator, call.arguments) for call in calls] != [
            (operators.name_of(other), candidate.call.arguments)
        ]:
            return False
    return True
