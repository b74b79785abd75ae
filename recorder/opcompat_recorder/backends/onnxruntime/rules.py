"""An operator's line in the file of the `load` stage. Conditions read `opset`, the model's version of its domain."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

from opcompat_recorder.backends.onnxruntime import attributes, signatures
from opcompat_recorder.backends.onnxruntime.schemas import ELEMENT_TYPES, Schema, Types, ordered
from opcompat_recorder.backends.onnxruntime.support import Box, at_each_opset, parameters_of, support_of
from opcompat_recorder.conditions import literal
from opcompat_recorder.stages import Json, Limit, Refusal, present


def line_of(schemas: Sequence[Schema]) -> Json:
    """A limit that several versions in a row share stands once."""
    versions = list(at_each_opset(schemas))
    first = versions[0].since
    by_version = [list(_limits_of(schema)) for schema in versions]
    limits = [Limit(Refusal("unknown-operator", f"ONNX has it from opset {first} on"), f"opset < {first}")] * (
        first > 1
    )
    for limit in sorted(dict.fromkeys(itertools.chain(*by_version)), key=_precedence):
        for has_it, group in itertools.groupby(range(len(versions)), lambda at: limit in by_version[at]):  # noqa: B023
            run = list(group)
            bounds = [f"opset >= {versions[run[0]].opset}"] * (run[0] > 0)
            bounds += [f"opset < {each.opset}" for each in versions[run[-1] + 1 :][:1]]
            if has_it:
                limits.append(dataclasses.replace(limit, when=" and ".join(filter(None, (*bounds, limit.when)))))
    return present({"refuses": [limit.as_json() for limit in limits]})


def _precedence(limit: Limit) -> tuple[bool, bool, bool]:
    """The runtime checks types first, and an operator within a function says more than the function does."""
    return not limit.sure, limit.refusal.kind != "invalid-types", "function" not in limit.refusal.reason


def _limits_of(schema: Schema) -> Iterator[Limit]:
    if schema.deprecated:
        yield Limit(Refusal("unknown-operator", f"ONNX dropped it in opset {schema.since}"))
        return
    terms = _Terms(schema)
    support = support_of(schema)
    taken = support.loads + support.doubtful
    if taken:
        yield from terms.type_rules(taken)
    for inner, boxes in support.lacking.items():
        reason = f"its function needs {inner}, which has none for this dtype"
        yield Limit(Refusal("no-kernel", reason), terms.within(boxes), detail=terms.detail(boxes))
    if support.doubtful:
        reason = "it is left to its function, whose body depends on more than dtypes"
        yield Limit(Refusal("unrecorded", reason), terms.within(support.doubtful), sure=False)
    if taken:
        yield from terms.joint_rules(taken)
        yield from attributes.limits_of(schema)
    elif not support.lacking:
        yield Limit(Refusal("no-kernel", f"none implements it as opset {schema.since} defines it"))
    else:
        yield Limit(Refusal("no-kernel", "its body needs kernels that are missing too"))


class _Terms:
    """Writes conditions on a schema's type parameters, each in terms of the first value that has it."""

    def __init__(self, schema: Schema) -> None:
        self._every = parameters_of(schema)
        self._inputs = list(zip(signatures.input_names(schema), schema.inputs, strict=False))
        outputs = [(f"outputs[{at}]", formal) for at, formal in enumerate(schema.outputs)]
        self._holders: dict[str, str] = {}
        self._types: Box = {}
        for name, formal in sorted([*self._inputs, *outputs], key=lambda each: each[1].optional):
            if not formal.mixed and (len(formal.types) > 1 or formal not in schema.outputs):
                self._holders.setdefault(formal.parameter, name)
                self._types[formal.parameter] = formal.types

    def type_rules(self, boxes: list[Box]) -> Iterator[Limit]:
        """Where the kernels take fewer dtypes than ONNX allows, theirs are the ones that a user needs to hear."""
        for parameter, holder in self._holders.items():
            allowed = self._types[parameter]
            taken = frozenset().union(*(box.get(parameter, allowed) for box in boxes))
            refused = frozenset(ELEMENT_TYPES.keys() - taken)
            if len(taken) <= len(refused):
                when, must = f"not in {literal((None, *ordered(taken)))}", f"must be {_listed(taken)}"
            elif refused:
                when, must = f"in {literal(tuple(ordered(refused)))}", "must have another dtype"
            else:
                continue
            refusal = Refusal("invalid-types" if taken == allowed else "no-kernel", f"its {_part(holder)} {must}")
            yield Limit(refusal, f"dtype({holder}) {when}", detail=f"Here it is {{dtype({holder})}}.")
        for name, formal in self._inputs:
            first = self._holders.get(formal.parameter, name)
            if formal.variadic and not formal.mixed:
                refusal = Refusal("invalid-types", f"all of its {name} must have one dtype")
                yield Limit(refusal, f"mixed(dtypes({name}))", detail=f"Here they are {{dtypes({name})}}.")
            if first != name and not formal.mixed and not first.startswith("outputs["):
                refusal = Refusal("invalid-types", f"its inputs {first} and {name} must have one dtype")
                when = f"mixed(dtypes([{first}, {name}]))"
                yield Limit(refusal, when, detail=f"Here they are {{dtype({first})}} and {{dtype({name})}}.")

    def joint_rules(self, boxes: list[Box]) -> Iterator[Limit]:
        if len(boxes) > 1 and all(self._bounded(box) for box in boxes):
            refusal = Refusal("no-kernel", "none takes these dtypes together")
            yield Limit(refusal, f"not {self.within(boxes, absent=True)}", detail=self.detail(boxes))

    def within(self, boxes: list[Box], absent: bool = False) -> str:
        """With `absent`, an input that is left out fits any box."""
        each = [
            " and ".join(
                f"dtype({self._holders[name]}) in {literal((None,) * absent + tuple(ordered(box[name])))}"
                for name in self._bounded(box)
            )
            for box in boxes
        ]
        return f"({' or '.join(each)})" if all(each) else ""

    def detail(self, boxes: list[Box]) -> str:
        holders = dict.fromkeys(self._holders[name] for box in boxes for name in self._bounded(box))
        parts = [f"its {_part(holder)} is {{dtype({holder})}}" for holder in holders]
        return f"Here {' and '.join(parts)}." if parts else ""

    def _bounded(self, box: Box) -> list[str]:
        return [name for name, types in box.items() if name in self._holders and types != self._every[name]]


def _part(holder: str) -> str:
    return "result" if holder.startswith("outputs[") else "input" if holder == "input" else f"input {holder}"


def _listed(types: Types) -> str:
    *others, last = ordered(types)
    return f"{', '.join(others)} or {last}" if others else last
