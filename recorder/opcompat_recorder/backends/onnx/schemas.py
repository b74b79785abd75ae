"""ONNX's own type rules: the element types that each operator takes at an opset."""

import functools
from collections.abc import Iterator
from typing import Any

import onnx

from opcompat_recorder.conditions import literal
from opcompat_recorder.stages import Limit, Refusal

DTYPES = {
    "bool": "bool", "uint8": "uint8", "uint16": "uint16", "uint32": "uint32", "uint64": "uint64", "int8": "int8",
    "int16": "int16", "int32": "int32", "int64": "int64", "float16": "float16", "bfloat16": "bfloat16",
    "float": "float32", "double": "float64", "float8e4m3fn": "float8_e4m3fn", "float8e5m2": "float8_e5m2",
}  # fmt: skip
"""PyTorch's name for each of ONNX's. The exporter writes a complex tensor as pairs of reals."""


@functools.cache
def schemas(opset: int) -> dict[str, Any]:
    known = [each for each in onnx.defs.get_all_schemas_with_history() if not each.domain]
    return {each.name: each for each in sorted(known, key=lambda s: s.since_version) if each.since_version <= opset}


@functools.cache
def limits(opset: int) -> dict[str, list[Limit]]:
    return {f"onnx.{name}": list(_limits_of(schema)) for name, schema in schemas(opset).items()}


def _limits_of(schema: Any) -> Iterator[Limit]:
    first_of_type: dict[str, str] = {}
    for name, formal in [
        *((each.name, each) for each in schema.inputs),
        *(("output", each) for each in schema.outputs[:1]),
    ]:
        part = {"output": "result", "input": "input"}.get(name, f"input {name}")
        allowed = [ours for theirs, ours in DTYPES.items() if any(f"({theirs})" in each for each in formal.types)]
        refused = tuple(each for each in DTYPES.values() if each not in allowed)
        if (first := first_of_type.setdefault(formal.type_str, name)) == name and refused and allowed:
            refusal = Refusal("invalid-types", f"its {part} must be {_listed(allowed)}")
            yield Limit(refusal, f"dtype({name}) in {literal(refused)}", detail=f"Here it is {{dtype({name})}}.")
        elif first != name and name != "output" and "(" not in formal.type_str:
            refusal = Refusal("invalid-types", f"its inputs {first} and {name} must have one dtype")
            when = f"dtype({first}) != dtype({name}) and None not in [{first}, {name}] and not complex(inputs)"
            yield Limit(refusal, when, detail=f"Here they are {{dtype({first})}} and {{dtype({name})}}.")


def _listed(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} or {names[-1]}"
