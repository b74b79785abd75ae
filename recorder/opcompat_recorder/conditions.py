"""Evaluates the condition language of profiles, which is a small part of Python's expression syntax.

The analyzer has its own evaluator; both are tested against `conditions.txt` in its test resources.
Nothing raises: a term that makes no sense for a call is None, and an ordering with None is false.
A term that depends on something unknown is itself unknown, and a condition that is unknown does not hold.
"""

import ast
import functools
import math
import operator
from collections.abc import Callable, Iterable
from typing import Any

from opcompat_recorder.calls import Call, Symbol, TensorSpec, Unknown, Value, leaves, tensors

_Term = Callable[[Call], Any]
_UNKNOWN = Unknown.ANYTHING
_SOME_SYMBOL = Symbol("?")


def holds(condition: str, call: Call) -> bool:
    """The empty condition always does."""
    return not condition or _compiled(condition)(call) is True


def evaluate(term: str, call: Call) -> Value:
    value: Value = _compiled(term)(call)
    return value


def names_in(term: str) -> set[str]:
    """The argument names and other variables that a term reads."""
    tree = ast.parse(term, mode="eval")
    functions = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and id(node) not in functions}


def literal(value: Value) -> str:
    """The term for a number, string, None or a list of them."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, float):
        return "unknown" if math.isnan(value) else repr(value).replace("inf", "1e999")
    is_plain = isinstance(value, int | None) or (isinstance(value, str) and not {"'", "\\", "\n"} & set(value))
    return repr(value) if is_plain else "unknown"


@functools.cache
def _compiled(term: str) -> _Term:
    return _compile(ast.parse(term, mode="eval").body)


def _compile(node: ast.expr | None) -> _Term:
    match node:
        case None:
            return lambda _: None
        case ast.Constant(value):
            return lambda _: value
        case ast.Name(name):
            return functools.partial(_variable, name)
        case ast.List(items):
            return _applied(lambda *values: values, items)
        case ast.BoolOp(join, operands):
            return _applied(lambda *values: _joined(values, isinstance(join, ast.Or)), operands)
        case ast.UnaryOp(ast.Not(), operand):
            return _applied(_negated, [operand])
        case ast.UnaryOp(ast.USub(), operand):
            return _applied(functools.partial(_arithmetic, ast.Sub(), 0), [operand])
        case ast.BinOp(left, sign, right):
            return _applied(functools.partial(_arithmetic, sign), [left, right])
        case ast.Compare(left, [sign], [right]):
            return _applied(functools.partial(_compare, sign), [left, right])
        case ast.Subscript(items, ast.Slice(lower, upper, None)):
            return _applied(_slice, [items, lower, upper])
        case ast.Subscript(items, index):
            return _applied(_item, [items, index])
        case ast.Call(ast.Name("used"), [index]):
            position = _compile(index)
            return lambda call: position(call) in call.used
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            return _applied(_FUNCTIONS[name], arguments)
    raise ValueError(f"not in the condition language: {ast.unparse(node)}")


def _applied(function: Callable[..., Any], operands: Iterable[ast.expr | None]) -> _Term:
    terms = [_compile(each) for each in operands]
    return lambda call: function(*[term(call) for term in terms])


def _variable(name: str, call: Call) -> Value:
    if name in call.arguments:
        return call.arguments[name]
    match name:
        case "inputs":
            return tuple(call.arguments.values())
        case "outputs":
            return call.results
        case "output":
            return _item(call.results, 0)
        case "written":
            return call.written
        case "unknown":
            return Unknown.STATIC
    return call.steps.get(name)


_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Mod: operator.mod}
_ORDERINGS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


def _joined(values: Iterable[Value], decisive: bool) -> Value:
    """`or` is decided by a true operand, and `and` by any other that is known."""
    result: Value = not decisive
    for value in values:
        if isinstance(value, Unknown):
            result = _UNKNOWN
        elif (value is True) == decisive:
            return decisive
    return result


def _negated(value: Value) -> Value:
    return _UNKNOWN if isinstance(value, Unknown) else value is not True


def _arithmetic(sign: ast.operator, left: Value, right: Value) -> Any:
    if isinstance(left, int | float) and isinstance(right, int | float):
        return None if isinstance(sign, ast.Mod) and right == 0 else _ARITHMETIC[type(sign)](left, right)
    if isinstance(sign, ast.Add) and isinstance(left, tuple) and isinstance(right, tuple):
        return left + right
    return next((each for each in (_UNKNOWN, Unknown.STATIC) if left is each or right is each), None)


def _same(left: Value, right: Value) -> Value:
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) == len(right) and _joined(map(_same, left, right), False)
    return _UNKNOWN if isinstance(left, Unknown) or isinstance(right, Unknown) else left == right


def _compare(sign: ast.cmpop, left: Value, right: Value) -> Value:
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        return _UNKNOWN
    if isinstance(sign, ast.Eq | ast.NotEq):
        return _same(left, right) if isinstance(sign, ast.Eq) else _negated(_same(left, right))
    if isinstance(sign, ast.In | ast.NotIn):
        found = isinstance(right, tuple) and _joined((_same(left, item) for item in right), True)
        return found if isinstance(sign, ast.In) else _negated(found)
    return isinstance(left, int | float) and isinstance(right, int | float) and _ORDERINGS[type(sign)](left, right)


def _item(items: Value, index: Value) -> Value:
    if isinstance(items, Unknown) or isinstance(index, Unknown):
        return _UNKNOWN
    inside = isinstance(items, tuple) and isinstance(index, int) and -len(items) <= index < len(items)
    return items[index] if inside else None  # type: ignore[index]


def _slice(items: Value, start: Any, stop: Any) -> Value:
    if any(isinstance(each, Unknown) for each in (items, start, stop)):
        return _UNKNOWN
    return items[start:stop] if isinstance(items, tuple) else None


def _shape_of(tensor: TensorSpec) -> Value:
    return _UNKNOWN if isinstance(tensor.shape, Symbol) else tensor.shape


def _rank_of(tensor: TensorSpec) -> Value:
    return len(tensor.shape) if isinstance(tensor.shape, tuple) else _UNKNOWN


def _of_first(get: Callable[[TensorSpec], Value], otherwise: Value = None) -> Callable[[Value], Value]:
    def function(value: Value) -> Value:
        if isinstance(value, Unknown):
            return _UNKNOWN
        found = tensors(value)
        return get(found[0]) if found else otherwise

    return function


def _of_each(get: Callable[[TensorSpec], Value]) -> Callable[[Value], Value]:
    return lambda value: _UNKNOWN if isinstance(value, Unknown) else tuple(map(get, tensors(value)))


def _of_any(test: Callable[[TensorSpec], Value]) -> Callable[[Value], Value]:
    return lambda value: _UNKNOWN if isinstance(value, Unknown) else _joined(map(test, tensors(value)), True)


def _of_numbers(combine: Callable[[list[Any]], Value]) -> Callable[[Value], Value]:
    def function(value: Value) -> Value:
        found = list(leaves(value))
        if any(isinstance(leaf, Unknown) for leaf in found):
            return _UNKNOWN
        return combine(found) if all(isinstance(leaf, int | float) for leaf in found) else None

    return function


def _dynamic(value: Value) -> Value:
    found = [size for leaf in leaves(value) for size in (leaf.sizes if isinstance(leaf, TensorSpec) else (leaf,))]
    return _joined((each if each is _UNKNOWN else isinstance(each, Symbol) for each in found), True)


def _varying(value: Value) -> Value:
    """Some size that is dynamic if the value is."""
    dynamic = _dynamic(value)
    return _UNKNOWN if dynamic is _UNKNOWN else _SOME_SYMBOL if dynamic else Unknown.STATIC


def _product(value: Value) -> Value:
    found = [leaf for leaf in leaves(value) if leaf != 1]
    if all(isinstance(leaf, int) for leaf in found):
        return math.prod(leaf for leaf in found if isinstance(leaf, int))
    return found[0] if len(found) == 1 else _varying(value)


def _divides(divisors: Value, sizes: Value) -> Value:
    if isinstance(divisors, Unknown) or isinstance(sizes, Unknown):
        return _UNKNOWN
    if not isinstance(divisors, tuple) or not isinstance(sizes, tuple) or len(divisors) > len(sizes):
        return False
    pairs = zip(reversed(divisors), reversed(sizes), strict=False)
    return _joined((by == 1 or _same(_arithmetic(ast.Mod(), size, by), 0) for by, size in pairs), False)


def _mixed(value: Value) -> Value:
    found = list(leaves(value))
    return _UNKNOWN if isinstance(value, Unknown) else _negated(_joined((_same(e, found[0]) for e in found), False))


def _tensor(dtype: Any, shape: Any) -> Value:
    sizes = shape if isinstance(shape, tuple | Symbol | Unknown) else Unknown.STATIC
    if isinstance(sizes, tuple):
        sizes = tuple(each if isinstance(each, int | Symbol | Unknown) else Unknown.STATIC for each in sizes)
    return TensorSpec(dtype, sizes, constant=True) if isinstance(dtype, str) else _UNKNOWN


_KINDS: dict[type, Value] = {
    type(None): "none", bool: "bool", int: "int", float: "float", complex: "complex", str: "string",
    Symbol: "symbolic", TensorSpec: "tensor", tuple: "list", Unknown: _UNKNOWN,
}  # fmt: skip

_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "kind": lambda value: _KINDS[type(value)],
    "dtype": _of_first(lambda tensor: tensor.dtype),
    "dtypes": _of_each(lambda tensor: tensor.dtype),
    "shape": _of_first(_shape_of),
    "shapes": _of_each(_shape_of),
    "rank": _of_first(_rank_of),
    "ranks": _of_each(_rank_of),
    "size": lambda value, dim: _item(_of_first(_shape_of)(value), dim),
    "numel": _of_first(lambda tensor: _of_numbers(math.prod)(_shape_of(tensor))),
    "len": lambda value: len(value) if isinstance(value, tuple) else _UNKNOWN if isinstance(value, Unknown) else None,
    "min": _of_numbers(lambda found: min(found, default=None)),
    "max": _of_numbers(lambda found: max(found, default=None)),
    "mixed": _mixed,
    "divides": _divides,
    "dynamic": _dynamic,
    "symbols": lambda value: sum(isinstance(leaf, Symbol) for leaf in leaves(value)),
    "from_data": _of_any(lambda tensor: any(isinstance(s, Symbol) and s.text.startswith("u") for s in tensor.sizes)),
    "complex": _of_any(lambda tensor: tensor.dtype.startswith("complex")),
    "floating": _of_first(lambda tensor: "float" in tensor.dtype, otherwise=False),
    "trainable": _of_any(lambda tensor: tensor.trainable),
    "strided": _of_any(lambda tensor: tensor.channels_last),  # a sample has no other strides
    "channels_last": _of_any(lambda tensor: tensor.channels_last),
    "constant": lambda value: _negated(_of_any(lambda t: not t.constant)(value)) if tensors(value) else False,
    "constants": lambda value: tuple(tensor for tensor in tensors(value) if tensor.constant),
    "tensor": _tensor,
    "product": _product,
    "varying": _varying,
}
