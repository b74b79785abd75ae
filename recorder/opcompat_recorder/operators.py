"""Names, schemas and calls of the installed PyTorch's operators, in opcompat's terms."""

import functools
import operator
import re
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch._ops import HigherOrderOperator, OpOverload
from torch.fx import Node

from opcompat_recorder.calls import Call, Symbol, TensorSpec, Value

NAMESPACES = ("aten", "export", "prims", "quantized_decomposed", "torchao", "torchvision")
"""Those whose operators a profile lists."""
CONSTANT = "is_constant"
"""The key in a node's metadata that says whether its value is known ahead of time. By default, only a weight's is."""

# Schemas give the default of an enumeration as its number.
_ENUMERATIONS = {
    "ScalarType": {3: "int32", 4: "int64", 6: "float32"},
    "MemoryFormat": {0: "contiguous_format", 1: "preserve_format"},
    "Layout": {0: "strided"},
}


def name_of(target: Any) -> str:
    if isinstance(target, HigherOrderOperator):
        return f"higher_order.{target.name()}"
    if hasattr(target, "_schema"):  # an overload, or a backend's wrapper of one
        return f"{target._schema.name.replace('::', '.')}.{target._schema.overload_name or 'default'}"
    return f"{str(target.__module__).lstrip('_')}.{target.__name__}"


@functools.cache
def find(name: str) -> OpOverload | None:
    try:
        found = operator.attrgetter(name)(torch.ops)
    except (AttributeError, RuntimeError):
        return None
    return found if isinstance(found, OpOverload) else None


def registered(*namespaces: str) -> list[OpOverload]:
    """Every operator of these namespaces that the dispatcher knows, sorted by name."""
    names = [name.replace("::", ".") for name in torch._C._dispatch_get_all_op_names()]
    full = sorted(name if name.count(".") == 2 else f"{name}.default" for name in names)
    return [found for name in full if name.split(".")[0] in namespaces and (found := find(name))]


def is_composite(overload: OpOverload) -> bool:
    key = torch._C.DispatchKey.CompositeImplicitAutograd
    if key in overload.py_kernels:
        return True
    return torch._C._dispatch_has_kernel(overload.name()) and overload.has_kernel_for_dispatch_key(key)


def mutated_arguments(overload: OpOverload) -> list[str]:
    return [each.name for each in overload._schema.arguments if each.alias_info and each.alias_info.is_write]


def viewed_argument(overload: OpOverload) -> str | None:
    """The argument whose memory the result may share, if the operator only reads it."""
    aliased = (each for each in overload._schema.arguments if each.alias_info and not each.alias_info.is_write)
    return next((each.name for each in aliased), None)


def size_arguments(overload: OpOverload) -> list[str]:
    """The integer arguments that may be symbolic."""
    return re.findall(r"SymInt[\[\]\d?]* (\w+)", str(overload._schema))


def number_arguments(overload: OpOverload, arguments: Mapping[str, Any]) -> list[str]:
    """The arguments that are given a Python number as an operand."""
    operands = (each.name for each in overload._schema.arguments if re.search("number|Tensor", str(each.type)))
    return [name for name in operands if type(arguments.get(name)) in (int, float)]


def by_name(overload: OpOverload, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    return dict(zip((each.name for each in overload._schema.arguments), args, strict=False)) | dict(kwargs)


def invoke(overload: OpOverload, arguments: Mapping[str, Any], decomposed: bool = False) -> Any:
    """Calls by position as far as the arguments go without a gap, as saved graphs do."""
    rest, args = dict(arguments), []
    for each in overload._schema.arguments:
        if each.kwarg_only or each.name not in rest:
            break
        args.append(rest.pop(each.name))
    return (overload.decompose if decomposed else overload)(*args, **rest)


@functools.cache
def defaults(overload: OpOverload) -> dict[str, Value]:
    found = {}
    for each in overload._schema.arguments:
        if each.has_default_value():
            names = next((names for kind, names in _ENUMERATIONS.items() if kind in str(each.real_type)), None)
            value = each.default_value
            found[each.name] = names.get(value, str(value)) if names and value is not None else describe(value)
    return found


def describe(value: Any, constant: bool = False) -> Value:
    if isinstance(value, Node):
        return describe(value.meta.get("val"), _is_weight(value))
    if isinstance(value, torch.Tensor):
        sizes = tuple(size for size in map(describe, value.shape) if isinstance(size, int | Symbol))
        return TensorSpec(str(value.dtype).removeprefix("torch."), sizes, constant, is_channels_last(value))
    if isinstance(value, torch.SymInt | torch.SymFloat | torch.SymBool):
        return int(value.node.expr) if value.node.expr.is_Integer else Symbol(str(value))
    if isinstance(value, list | tuple):
        return tuple(describe(item, constant) for item in value)
    if value is None or isinstance(value, bool | int | float | complex | str):
        return value
    return str(value).removeprefix("torch.")  # a dtype, layout, memory format or device


def _is_weight(node: Node) -> bool:
    is_stored = node.op == "get_attr" or (node.op == "placeholder" and node.name.startswith(("p_", "b_", "c_")))
    return bool(node.meta.get(CONSTANT, is_stored))


def is_channels_last(tensor: torch.Tensor) -> bool:
    """Read off the example's strides, as asking a tensor with symbolic sizes would constrain them."""
    if tensor.dim() not in (4, 5) or tensor.layout != torch.strided:
        return False
    strides = [each.node.hint if isinstance(each, torch.SymInt) else each for each in tensor.stride()]
    return bool(strides[1] == 1 and strides[-1] not in (0, 1))


def call_of(overload: OpOverload, arguments: Mapping[str, Any], result: Any) -> Call:
    given = defaults(overload) | {name: describe(value) for name, value in arguments.items()}
    ordered = {each.name: given.get(each.name) for each in overload._schema.arguments}
    described = describe(result)
    results = described if isinstance(described, tuple) else () if described is None else (described,)
    return Call(name_of(overload), ordered, results, frozenset(range(len(results))))


def call_at(node: Node) -> Call:
    target: Any = node.target
    if not hasattr(target, "_schema"):
        positional = {f"arg{index}": describe(value) for index, value in enumerate(node.args)}
        return Call(name_of(target), positional, (describe(node),), frozenset({0}))
    call = call_of(target, by_name(target, node.args, node.kwargs), node.meta.get("val"))
    if not isinstance(node.meta.get("val"), list | tuple):
        return call
    read = [user.args[1] for user in node.users if user.target is operator.getitem and user.users]
    return Call(call.operator, call.arguments, call.results, frozenset(i for i in read if isinstance(i, int)))
