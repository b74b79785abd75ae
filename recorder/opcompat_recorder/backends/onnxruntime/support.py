"""Which dtypes of one operator load: by a kernel, by casts from float16 around one, or by the operator's function."""

import dataclasses
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import onnx

from opcompat_recorder.backends.onnxruntime import sessions
from opcompat_recorder.backends.onnxruntime.schemas import ELEMENT_TYPES, Schema, Types, kernels_of, ordered

Box = dict[str, Types]
"""Dtypes by type parameter, of which every combination is meant."""

_NEVER_CALLED = ("onnx.Constant",)
"""The runtime turns it into an initializer."""
_FEW_COMBINATIONS = 16


@dataclass
class Support:
    loads: list[Box]
    doubtful: list[Box] = field(default_factory=list)
    """Of a function that no session could be asked about."""
    lacking: dict[str, list[Box]] = field(default_factory=dict)
    """By an operator in the function's body: the dtypes for which that one has no kernel."""


def parameters_of(schema: Schema) -> Box:
    formals = (*schema.inputs, *schema.outputs)
    return {each.parameter: each.types for each in formals if len(each.types) > 1}


def at_each_opset(versions: Sequence[Schema]) -> Iterator[Schema]:
    """Whether a function can be expanded, and into which kernels, changes with the model's opset."""
    for schema, later in itertools.zip_longest(versions, versions[1:]):
        yield schema
        if (
            not schema.domain
            and _has_function(schema)
            and math.prod(map(len, _varied(schema).values())) <= _FEW_COMBINATIONS
        ):
            end = later.since if later else sessions.newest_version("") + 1
            yield from (dataclasses.replace(schema, opset=opset) for opset in range(schema.since + 1, end))


def support_of(schema: Schema) -> Support:
    every = parameters_of(schema)
    if schema.operator in _NEVER_CALLED:
        return Support([every])
    kernels = [
        {name: types & kernel.get(name, types) for name, types in every.items()} for kernel in kernels_of(schema)
    ]
    kernels = [box for box in kernels if all(box.values())]
    widened = [box for box in (_through_casts(each, every) for each in kernels) if all(box.values())]
    support = Support(merged(kernels + widened))
    if _has_function(schema):
        _expand(schema, kernels, widened, support)
    elif _is_cast_in_vain(schema, kernels, widened):
        support.loads = merged(kernels)
    return support


def _through_casts(kernel: Box, every: Box) -> Box:
    """Where a node has no kernel, the runtime casts all of its float16 tensors to float32."""
    return {
        name: types - {"float16"} | (every[name] & {"float16"} if "float32" in types else set())
        for name, types in kernel.items()
    }


def _is_cast_in_vain(schema: Schema, kernels: list[Box], widened: list[Box]) -> bool:
    """Some nodes get no casts, such as one whose only float16 tensor is its result.

    Contrib operators are not tried, as their inference functions abort on a node that is made up."""
    for box in [] if schema.domain.startswith("com.microsoft") else widened:
        dtypes = {name: "float16" if "float16" in types else ordered(types)[0] for name, types in box.items()}
        if not _covers(kernels, dtypes) and all(each in ELEMENT_TYPES for each in dtypes.values()):
            return sessions.load(sessions.one_node(schema, dtypes)).lacking == schema.name
    return False


def _has_function(schema: Schema) -> bool:
    if schema.domain == "com.microsoft":  # ONNX does not know these, so a session has to tell
        return "Gelu" in schema.name
    if not onnx.defs.has(schema.name, schema.since, schema.domain):
        return False
    known = onnx.defs.get_schema(schema.name, schema.since, schema.domain)
    return bool(known.has_function or known.has_context_dependent_function)


def _expand(schema: Schema, kernels: list[Box], widened: list[Box], support: Support) -> None:
    """A function is expanded before any cast is thought of, so each combination that has no kernel is tried."""
    every = parameters_of(schema)
    varied = _varied(schema)
    loads, lacking = list(kernels), defaultdict(list)
    for values in itertools.product(*varied.values()):
        dtypes = dict(zip(varied, values, strict=True))
        if not _covers(kernels, dtypes):
            outcome = sessions.load(sessions.one_node(schema, dtypes))
            box = every | {name: frozenset({dtype}) for name, dtype in dtypes.items()}
            if not outcome.error:
                loads.append(box)
            elif outcome.lacking and outcome.lacking != schema.name:
                lacking[outcome.lacking].append(box)
            elif not outcome.lacking and "Type Error" not in outcome.error:
                (loads if _covers(widened, dtypes) else support.doubtful).append(box)
    support.loads, support.doubtful = merged(loads), merged(support.doubtful)
    support.lacking = {name: merged(boxes) for name, boxes in sorted(lacking.items())}


def _varied(schema: Schema) -> dict[str, list[str]]:
    """The dtypes of the parameters that a node of its own can choose."""
    chosen = {each.parameter for each in schema.inputs if not each.optional and not each.mixed} | (
        {schema.outputs[0].parameter} if schema.attributes & {"dtype", "output_datatype"} else set()
    )
    return {
        name: ordered(types & ELEMENT_TYPES.keys()) for name, types in parameters_of(schema).items() if name in chosen
    }


def _covers(boxes: list[Box], dtypes: Mapping[str, str]) -> bool:
    return any(all(dtype in box[name] for name, dtype in dtypes.items()) for box in boxes)


def merged(boxes: list[Box]) -> list[Box]:
    """The same combinations in fewer boxes."""
    fewer: list[Box] = []
    for box in boxes:
        while joint := next(_joints(box, fewer), None):
            other, box = joint
            fewer.remove(other)
        fewer.append(box)
    return sorted(fewer, key=lambda box: [ordered(types) for types in box.values()])


def _joints(box: Box, others: list[Box]) -> Iterator[tuple[Box, Box]]:
    for other in others:
        is_nested = any(
            all(inner[name] <= outer[name] for name in box) for inner, outer in ((box, other), (other, box))
        )
        if is_nested or sum(box[name] != other[name] for name in box) == 1:
            yield other, {name: box[name] | other[name] for name in box}
