"""Evaluates the condition language of profiles, which is a small part of Python's expression syntax.

The analyzer has its own evaluator; both are tested against `conditions.txt` in its test resources.
Nothing raises: a term that makes no sense for a call is None, and an ordering with None is false.
"""

import ast
import functools
import math
import operator
from collections.abc import Callable
from typing import Any

from opcompat_recorder.calls import Call, Symbol, TensorSpec, Value, leaves, tensors


def holds(condition: str, call: Call) -> bool:
    return evaluate(condition, call) is True


def evaluate(term: str, call: Call) -> Value:
    return _value(_parse(term), call)


def names_in(term: str) -> set[str]:
    """The argument names and other variables that a term reads."""
    tree = _parse(term)
    functions = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and id(node) not in functions}


@functools.cache
def _parse(term: str) -> ast.expr:
    return ast.parse(term, mode="eval").body


def _value(node: ast.expr, call: Call) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.List(items):
            return tuple(_value(item, call) for item in items)
        case ast.Name(name):
            return _variable(name, call)
        case ast.BoolOp(join, operands):
            return (all if isinstance(join, ast.And) else any)(_value(each, call) is True for each in operands)
        case ast.UnaryOp(ast.Not(), operand):
            return _value(operand, call) is not True
        case ast.UnaryOp(ast.USub(), operand):
            return _arithmetic(ast.Sub(), 0, _value(operand, call))
        case ast.BinOp(left, sign, right):
            return _arithmetic(sign, _value(left, call), _value(right, call))
        case ast.Compare(left, [sign], [right]):
            return _compare(sign, _value(left, call), _value(right, call))
        case ast.Subscript(items, ast.Slice(lower, upper, None)):
            whole = _value(items, call)
            start, stop = (_value(bound, call) if bound else None for bound in (lower, upper))
            return whole[start:stop] if isinstance(whole, tuple) else None
        case ast.Subscript(items, index):
            return _item(_value(items, call), _value(index, call))
        case ast.Call(ast.Name("used"), [index]):
            return _value(index, call) in call.used
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_value(argument, call) for argument in arguments))
    raise ValueError(f"not in the condition language: {ast.unparse(node)}")


def _variable(name: str, call: Call) -> Value:
    if name in call.arguments:
        return call.arguments[name]
    variables: dict[str, Value] = {
        "inputs": tuple(call.arguments.values()),
        "outputs": call.results,
        "output": _item(call.results, 0),
        "written": call.written,
    }
    return variables.get(name)


_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Mod: operator.mod}
_ORDERINGS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


def _arithmetic(sign: ast.operator, left: Value, right: Value) -> Any:
    if not isinstance(left, int | float) or not isinstance(right, int | float):
        return None
    return None if isinstance(sign, ast.Mod) and right == 0 else _ARITHMETIC[type(sign)](left, right)


def _compare(sign: ast.cmpop, left: Value, right: Value) -> bool:
    if isinstance(sign, ast.Eq | ast.NotEq):
        return (left == right) == isinstance(sign, ast.Eq)
    if isinstance(sign, ast.In | ast.NotIn):
        return (isinstance(right, tuple) and left in right) == isinstance(sign, ast.In)
    return isinstance(left, int | float) and isinstance(right, int | float) and _ORDERINGS[type(sign)](left, right)


def _item(items: Value, index: Value) -> Value:
    inside = isinstance(items, tuple) and isinstance(index, int) and -len(items) <= index < len(items)
    return items[index] if inside else None  # type: ignore[index]


def _shape(value: Value) -> tuple[Value, ...] | None:
    return next((tensor.shape for tensor in tensors(value)), None)


def _numbers(value: Value) -> list[int | float] | None:
    found = [leaf for leaf in leaves(value) if isinstance(leaf, int | float)]
    return found if len(found) == len(list(leaves(value))) else None


def _numel(value: Value) -> Value:
    sizes = _numbers(_shape(value))
    return None if sizes is None else math.prod(sizes)


def _dynamic(value: Value) -> bool:
    sizes = [size for tensor in tensors(value) for size in tensor.shape]
    return any(isinstance(leaf, Symbol) for leaf in [*leaves(value), *sizes])


def _divides(divisors: Value, sizes: Value) -> bool:
    if not isinstance(divisors, tuple) or not isinstance(sizes, tuple) or len(divisors) > len(sizes):
        return False
    pairs = zip(reversed(divisors), reversed(sizes), strict=False)
    return all(divisor == 1 or _arithmetic(ast.Mod(), size, divisor) == 0 for divisor, size in pairs)


_KINDS: dict[type, str] = {
    type(None): "none", bool: "bool", int: "int", float: "float", complex: "complex", str: "string",
    Symbol: "symbolic", TensorSpec: "tensor", tuple: "list",
}  # fmt: skip

_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "kind": lambda value: _KINDS[type(value)],
    "dtype": lambda value: next((tensor.dtype for tensor in tensors(value)), None),
    "dtypes": lambda value: tuple(tensor.dtype for tensor in tensors(value)),
    "shape": _shape,
    "shapes": lambda value: tuple(tensor.shape for tensor in tensors(value)),
    "rank": lambda value: next((len(tensor.shape) for tensor in tensors(value)), None),
    "ranks": lambda value: tuple(len(tensor.shape) for tensor in tensors(value)),
    "size": lambda value, dim: _item(_shape(value), dim),
    "numel": _numel,
    "len": lambda value: len(value) if isinstance(value, tuple) else None,
    "min": lambda value: min(_numbers(value) or [], default=None),
    "max": lambda value: max(_numbers(value) or [], default=None),
    "mixed": lambda value: len(set(leaves(value))) > 1,
    "divides": _divides,
    "dynamic": _dynamic,
    "complex": lambda value: any(tensor.dtype.startswith("complex") for tensor in tensors(value)),
    "floating": lambda value: any("float" in tensor.dtype for tensor in tensors(value)[:1]),
    "trainable": lambda value: any(tensor.trainable for tensor in tensors(value)),
    "channels_last": lambda value: any(tensor.channels_last for tensor in tensors(value)),
    "constant": lambda value: bool(tensors(value)) and all(tensor.constant for tensor in tensors(value)),
}
