"""What `inspect` returns: the command's JSON as typed values. Attributes have the names of its keys, in snake case."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from opcompat import _table

Json = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Source:
    """A line of the model's code, as PyTorch recorded it during the export."""

    file: str
    line: int
    code: str


@dataclass(frozen=True, kw_only=True)
class Occurrence:
    """One place that a finding is about: a module's path, a line if one was recorded, and the graph's nodes."""

    module: str
    source: Source | None
    nodes: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One problem. `operator` is the one in the program, and `caused_by` has those that fail after lowering."""

    id: str
    kind: str
    severity: Literal["info", "warning", "fallback", "uncertain", "blocked"]
    operator: str
    caused_by: tuple[str, ...]
    reason: str
    advice: tuple[str, ...]
    calls: int
    occurrences: tuple[Occurrence, ...]


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """What one backend makes of one program. `scope` says what the verdict leaves out, and may be empty."""

    backend: str
    verdict: Literal["runs", "fallsBack", "uncertain", "blocked"]
    findings: tuple[Finding, ...]
    scope: str


@dataclass(frozen=True, kw_only=True)
class Value:
    """An input or an output. Only a tensor has a dtype and a shape, in which a dynamic size is a string."""

    name: str
    path: str
    kind: str
    dtype: str | None
    shape: tuple[int | str, ...] | None


@dataclass(frozen=True, kw_only=True)
class Program:
    """One graph. `parameters` and `buffers` count elements by dtype, and `operators` counts calls."""

    name: str
    backends: tuple[Assessment, ...]
    warnings: tuple[Finding, ...]
    notes: tuple[str, ...]
    inputs: tuple[Value, ...]
    outputs: tuple[Value, ...]
    parameters: Mapping[str, int]
    buffers: Mapping[str, int]
    operators: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Report:
    """The programs that were inspected. `json` is all that `opcompat inspect --format json` printed."""

    programs: tuple[Program, ...]
    json: Json = field(repr=False, compare=False)

    def __str__(self) -> str:
        return _table.as_text(self)

    def _repr_html_(self) -> str:
        return _table.as_html(self)


def parse_report(json: Json) -> Report:
    return Report(programs=tuple(map(_program, json["programs"])), json=json)


def _program(json: Json) -> Program:
    return Program(
        name=json["name"],
        backends=tuple(map(_assessment, json["backends"])),
        warnings=tuple(map(_finding, json["warnings"])),
        notes=tuple(json["notes"]),
        inputs=tuple(map(_value, json["inputs"])),
        outputs=tuple(map(_value, json["outputs"])),
        parameters=json["parameters"],
        buffers=json["buffers"],
        operators=json["operators"],
    )


def _value(json: Json) -> Value:
    shape = tuple(json["shape"]) if "shape" in json else None
    return Value(name=json["name"], path=json["path"], kind=json["kind"], dtype=json.get("dtype"), shape=shape)


def _assessment(json: Json) -> Assessment:
    findings = tuple(map(_finding, json["findings"]))
    return Assessment(backend=json["backend"], verdict=json["verdict"], findings=findings, scope=json.get("scope", ""))


def _finding(json: Json) -> Finding:
    return Finding(
        id=json["id"],
        kind=json["kind"],
        severity=json["severity"],
        operator=json["operator"],
        caused_by=tuple(json["causedBy"]),
        reason=json["reason"],
        advice=tuple(json["advice"]),
        calls=json["calls"],
        occurrences=tuple(map(_occurrence, json["occurrences"])),
    )


def _occurrence(json: Json) -> Occurrence:
    place = json["source"]
    source = None if place is None else Source(file=place["file"], line=place["line"], code=place["code"])
    return Occurrence(module=json["module"], source=source, nodes=tuple(json["nodes"]))
