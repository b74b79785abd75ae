"""Writes a lowering by hand, where samples cannot show its loops or all its switches, and tests it against PyTorch."""

import operator
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from torch.export import ExportedProgram

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import calls_in
from opcompat_recorder.calls import Call, Value
from opcompat_recorder.conditions import evaluate, holds
from opcompat_recorder.stages import Json


def call(name: str, overload: str, shape: str, of: str = "working", /, **arguments: str) -> Json:
    """`of` is a term for the result's dtype. A lowering first names the one that it computes in `working`."""
    return {"name": name, "op": f"aten.{overload}", "args": arguments, "gives": f"tensor({of}, {shape})"}


def let(name: str, term: str) -> Json:
    return {"name": name, "gives": term}


def repeat(times: str, *steps: Json, index: str = "") -> Json:
    """A condition repeats them once or never."""
    return {"repeat": times, "steps": list(steps)} | ({"name": index} if index else {})


def sized(name: str, overload: str, source: str, shape: str) -> Json:
    """A view or an expansion."""
    return call(name, f"{overload}.default", shape, self=source, size=shape)


def is_real(name: str, lowering: Json, program: ExportedProgram, table: Mapping[Any, Any]) -> bool:
    """Whether it gives the operators that PyTorch gives for the program, which makes one call of `name`."""
    [saved] = (operators.call_at(n) for n in calls_in(program.graph_module) if operators.name_of(n.target) == name)
    lowered = calls_in(program.run_decompositions(dict(table)).graph_module)
    real = Counter(operators.name_of(each.target) for each in lowered if each.target is not operator.getitem)
    return holds(lowering.get("when", ""), saved) and real == Counter(_operators_of(lowering["steps"], saved, {}))


def _operators_of(steps: Sequence[Json], saved: Call, names: dict[str, Value]) -> Iterator[str]:
    """As the analyzer unrolls them."""
    for step in steps:
        value: Any = evaluate(step.get("repeat") or step["gives"], replace(saved, steps=names))
        if "repeat" in step:
            for index in range(value):
                names[step.get("name", "")] = index
                yield from _operators_of(step["steps"], saved, names)
        else:
            names[step["name"]] = value
            yield from [step["op"]] if "op" in step else []
