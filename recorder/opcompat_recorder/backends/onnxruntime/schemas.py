"""The operators' schemas and the CPU's kernels, as the installed runtime lists them."""

import functools
import keyword
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import onnx
from onnxruntime.capi import _pybind_state

OPEN_END = 2**31 - 1
_INTERNAL_DOMAINS = ("com.ms.internal.nhwc",)
_PYTORCHS_NAMES = {"float": "float32", "double": "float64"}

Types = frozenset[str]


def dtype_of(type_text: str) -> str:
    """PyTorch's name for the elements of `tensor(float)` or `seq(tensor(float))`; a map is `map(int64,float32)`."""
    words = [
        word for word in re.findall(r"\w+", type_text) if word not in ("tensor", "sparse_tensor", "seq", "optional")
    ]
    names = [_PYTORCHS_NAMES.get(word) or re.sub(r"^(float\d)e", r"\1_e", word) for word in words]
    return f"map({names[1]},{names[2]})" if names[0] == "map" else names[0]


ELEMENT_TYPES = {dtype_of(name.lower()): number for name, number in onnx.TensorProto.DataType.items() if number}


def ordered(types: Iterable[str]) -> list[str]:
    return sorted(types, key=lambda name: (re.sub(r"\d.*", "", name), int(re.sub(r"^\D*(\d*).*", r"0\1", name)), name))


@dataclass(frozen=True)
class Formal:
    """An input or output of an operator."""

    name: str
    parameter: str
    """Formals with the same one have the same type, such as `T`."""
    types: Types
    optional: bool
    variadic: bool
    mixed: bool
    """Whether its items may differ in type."""
    is_tensor: bool


@dataclass(frozen=True)
class Schema:
    domain: str
    name: str
    since: int
    opset: int
    """Of the model that a node is in: `since`, or a later one that has no newer version of the operator."""
    inputs: tuple[Formal, ...]
    outputs: tuple[Formal, ...]
    required: tuple[tuple[str, str], ...]
    """The attributes that a node must have, with their types."""
    attributes: frozenset[str]
    deprecated: bool

    @property
    def operator(self) -> str:
        return ".".join(filter(None, ("onnx", self.domain, self.name)))


@functools.cache
def schemas() -> dict[str, list[Schema]]:
    """Each operator's versions, oldest first."""
    found = defaultdict(list)
    for each in sorted(_pybind_state.get_all_operator_schema(), key=lambda schema: schema.since_version):
        if each.domain not in _INTERNAL_DOMAINS:
            required = tuple(sorted((name, its.type.name) for name, its in each.attributes.items() if its.required))
            inputs, outputs = (tuple(map(_formal, side)) for side in (each.inputs, each.outputs))
            schema = Schema(
                each.domain,
                each.name,
                each.since_version,
                each.since_version,
                inputs,
                outputs,
                required,
                frozenset(each.attributes),
                each.deprecated,
            )
            found[schema.operator].append(schema)
    return dict(found)


def kernels_of(schema: Schema) -> list[dict[str, Types]]:
    """The types that each kernel takes, by parameter. An open-ended one serves only its first version."""
    return [
        {name: frozenset(map(dtype_of, types)) for name, types in kernel.type_constraints.items()}
        for kernel in _kernels().get((schema.domain, schema.name), [])
        for first, last in [kernel.version_range]
        if first == schema.since or first < schema.since <= last < OPEN_END
    ]


@functools.cache
def _kernels() -> dict[tuple[str, str], list[Any]]:
    found = defaultdict(list)
    for kernel in _pybind_state.get_all_opkernel_def():
        if kernel.provider == "CPUExecutionProvider":
            found[kernel.domain, kernel.op_name].append(kernel)
    return dict(found)


def _formal(formal: Any) -> Formal:
    name = re.sub(r"\W+", "_", formal.name)
    name = f"_{name}" if not name.isidentifier() or keyword.iskeyword(name) else name
    types, option = frozenset(map(dtype_of, formal.types)), formal.option.name
    is_tensor = any(each.startswith("tensor") for each in formal.types)
    mixed = option == "Variadic" and not formal.isHomogeneous
    return Formal(name, formal.typeStr, types, option == "Optional", option == "Variadic", mixed, is_tensor)
