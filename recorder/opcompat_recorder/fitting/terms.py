"""Finds a term on the lowered call that gives a step's argument or shape in every observation."""

import functools
import keyword
from collections.abc import Iterable, Iterator, Sequence

from opcompat_recorder.calls import Call, Symbol, TensorSpec, Unknown, Value, leaves, tensors
from opcompat_recorder.conditions import evaluate, literal

Cases = Sequence[tuple[Call, Value]]
"""Calls, each with the value that the term must have for it."""

_ANY_SIZE = "unknown"
_ANY_DYNAMIC_SIZE = "varying(inputs)"
_MOST_HOLDERS = 4


def names_of(call: Call) -> list[str]:
    return [name for name in call.arguments if not keyword.iskeyword(name)]


def dtype_terms(call: Call, dtype: str) -> list[str]:
    """Every term that gives the dtype for this call, the likeliest first."""
    holders = [name for name in names_of(call) if tensors(call.arguments[name])]
    found = [f"dtype({name})" for name in (*holders[:1], "output", *holders[1:]) if _dtype(name, call) == dtype]
    found += [name for name in names_of(call) if "dtype" in name and call.arguments[name] == dtype]
    # A mask or an index that a lowering makes has its dtype whatever the arguments are.
    is_own = "float" not in dtype and holders and "float" in str(_dtype(holders[0], call))
    return [repr(dtype), *found] if is_own else [*found, repr(dtype)]


def for_literal(name: str, cases: Cases, is_size: bool) -> str:
    """A size that is the same in a few samples is a coincidence, where a dimension's number or a switch is not."""
    call, value = cases[0]
    if name in names_of(call) and _fits(name, cases):
        return name
    # A layer of one dimension becomes one of two, with a first setting that changes nothing.
    if name in names_of(call) and (widened := _first_that_fits([f"[1] + {name}", f"[0] + {name}"], cases)):
        return widened
    if all(isinstance(each, str) and _is_dtype(each) for _, each in cases):
        terms = (term for term in dtype_terms(call, str(value)) if _fits(term, cases))
        return next(terms, _ANY_SIZE)
    is_fixed = not any(isinstance(leaf, Symbol | Unknown) for leaf in leaves(value)) and _fits(literal(value), cases)
    if is_fixed and (not is_size or all(leaf in (-1, 0, 1, None) for leaf in leaves(value))):
        return literal(value)
    if term := _first_that_fits([*names_of(call), *_relative_dims(call)], cases):
        return term
    if all(isinstance(each, tuple) for _, each in cases):
        return for_shape(cases)
    if all(type(each) is int or isinstance(each, Symbol) for _, each in cases):
        return _for_size(cases)
    return _for_anything(cases)


def for_shape(cases: Cases) -> str:
    shapes = [shape for _, shape in cases if isinstance(shape, tuple)]
    if len(shapes) < len(cases):
        return _for_anything(cases)
    if not any(shapes):
        return "[]"
    wholes = [f"shape({name})" for name in _holders(cases[0][0])]
    if term := _first_that_fits([*wholes, *names_of(cases[0][0])], cases):
        return term
    ranks = set(map(len, shapes))
    for last in range(1, min(3, *(rank - 1 for rank in ranks)) + 1) if min(ranks) > 1 else ():
        leading = [(call, shape[:-last]) for (call, _), shape in zip(cases, shapes, strict=True)]
        starts = [f"{whole}[:-{cut}]" for cut in dict.fromkeys((last, 1, 2)) for whole in wholes]
        if start := _first_that_fits([*starts, *wholes], leading):
            return f"{start} + {_size_by_size(cases, shapes, last)}"
    return _size_by_size(cases, shapes, ranks.pop()) if len(ranks) == 1 else _for_anything(cases)


def _size_by_size(cases: Cases, shapes: Sequence[tuple[Value, ...]], count: int) -> str:
    columns = ([(call, shape[dim]) for (call, _), shape in zip(cases, shapes, strict=True)] for dim in range(-count, 0))
    return f"[{', '.join(map(_for_size, columns))}]"


def _for_size(cases: Cases) -> str:
    call, size = cases[0]
    if size in (-1, 0, 1) and all(each == size for _, each in cases):
        return str(size)
    sizes = (f"size({name}, {dim})" for dim in (0, -1, -2, 1, -3, 2) for name in _holders(call))
    products = (f"product(shape({name})[:-{cut}])" for cut in (1, 2) for name in _holders(call))
    return _first_that_fits((*sizes, *products), cases) or _for_anything(cases)


def _for_anything(cases: Cases) -> str:
    is_dynamic = any(isinstance(leaf, Symbol) for _, value in cases for leaf in leaves(value))
    return _ANY_DYNAMIC_SIZE if is_dynamic else _ANY_SIZE


def _relative_dims(call: Call) -> Iterator[str]:
    for name in _holders(call)[:2]:
        yield from (f"rank({name})", f"rank({name}) - 1", f"[rank({name}) - 1]")
    if "dim" in call.arguments:
        yield "[dim]"


def _holders(call: Call) -> list[str]:
    names = [name for name in names_of(call) if isinstance(call.arguments[name], TensorSpec)]
    return [*names[:1], "output", *names[1:_MOST_HOLDERS]]


def _first_that_fits(terms: Iterable[str], cases: Cases) -> str | None:
    return next((term for term in terms if _fits(term, cases)), None)


def _fits(term: str, cases: Cases) -> bool:
    return all(_agrees(evaluate(term, call), value) for call, value in cases)


def _agrees(found: Value, wanted: Value) -> bool:
    if isinstance(found, tuple) and isinstance(wanted, tuple):
        return len(found) == len(wanted) and all(map(_agrees, found, wanted))
    if isinstance(found, Symbol) and isinstance(wanted, Symbol):
        return found == wanted or (found.text == "?" and not wanted.text.isidentifier())
    return type(found) is type(wanted) and found == wanted


def _dtype(name: str, call: Call) -> Value:
    return evaluate(f"dtype({name})", call)


@functools.cache
def _is_dtype(text: str) -> bool:
    return text.startswith(("float", "bfloat", "int", "uint", "bool", "complex"))


def for_default(value: Value) -> str | None:
    """The term that a step need not spell out; None if it must be given whatever it is."""
    term = literal(value)
    return None if _ANY_SIZE in term else term
