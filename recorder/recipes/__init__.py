"""Each file here is one recipe: it computes an operator from others that more backends take.

A file has a one-line docstring that says how, a `PRICE`, and functions marked with one of the decorators below.
Those functions, and the ones that they call, are copied into users' `fixes.py`, so they may use only `torch`, `math`
and each other. `python -m opcompat_recorder.proving BACKEND` proves them; a recipe with no proof is never shown.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

Examples: TypeAlias = Callable[[Any], Iterable[tuple[Any, ...]]]
"""Gets a `Draw`, and gives the arguments of some calls. A dict at the end holds the keyword arguments."""


@dataclass(frozen=True)
class Price:
    accuracy: str
    cost: str
    """Sentences on whatever else a user gives up: time, memory, range, dynamic sizes."""
    tolerance: float = 0.0


def exact(cost: str = "") -> Price:
    return Price("exact", cost)


def rounding(cost: str = "", tolerance: float = 2e-5) -> Price:
    """The same mathematics, with floating-point operations in another order."""
    return Price("rounding", cost, tolerance)


def approximate(cost: str, tolerance: float = 5e-5) -> Price:
    return Price("approximate", cost, tolerance)


def unspecified() -> Price:
    """The operator leaves its values open, so only the shape and dtype must be the same."""
    return Price("exact", "", math.inf)


def random(cost: str = "") -> Price:
    """The same distribution, from another stream of numbers."""
    return Price("random", cost)


@dataclass(frozen=True)
class Declaration:
    examples: Examples
    operators: tuple[str, ...] = ()
    dtypes: tuple[str, ...] = ("float32",)
    when: str = ""
    unused: tuple[int, ...] = ()
    dynamic: bool = False
    non_finite: bool = False
    wide: str = ""
    solves: str = ""


def replaces(
    *operators: str,
    examples: Examples,
    dtypes: str = "float32",
    when: str = "",
    unused: tuple[int, ...] = (),
    dynamic: bool = False,
    non_finite: bool = False,
    solves: str = "",
) -> Callable[[F], F]:
    """Marks a function that takes the same arguments as these operators, such as `cummax` or `median.dim`.

    `dtypes` are those to draw the examples in. The recipe is offered only for the dtypes of a proven example.
    `when` is a condition that a call must meet, in the language of profiles.
    `unused` are the results that it leaves as None, so that it applies only if the program does not read them.
    `dynamic` also proves the first example with `draw.n` as a dynamic size. Without that, all sizes must be static.
    `non_finite` also draws NaN and infinities.
    `solves` is a kind of finding on other calls that rewriting these may remove.
    """
    condition = " and ".join([*(f"not used({index})" for index in unused), *filter(None, [when])])
    names = tuple(map(full_name, operators))
    return _marking(
        Declaration(examples, names, tuple(dtypes.split()), condition, unused, dynamic, non_finite, "", solves)
    )


def casts(narrow: str, wide: str, examples: Examples) -> Callable[[F], F]:
    """Marks a function that calls its first argument in another dtype. Each example starts with an operator's name."""
    return _marking(Declaration(examples, dtypes=(narrow,), wide=wide))


def edits_program(solves: str, examples: Examples) -> Callable[[F], F]:
    """Marks a function that changes a program in place. Each example is a module and its arguments.

    The analyzer knows what each such function does by its name, in `ProgramEdits.java`.
    """
    return _marking(Declaration(examples, solves=solves))


def full_name(operator: str) -> str:
    """`aten.cummax.default` for `cummax`, and `torchao.quantize_affine.default` for `torchao::quantize_affine`."""
    namespace, _, name = operator.rpartition("::")
    return f"{namespace or 'aten'}.{name}" + ("" if "." in name else ".default")


def _marking(declaration: Declaration) -> Callable[[F], F]:
    def mark(function: F) -> F:
        vars(function)["declaration"] = declaration
        return function

    return mark
