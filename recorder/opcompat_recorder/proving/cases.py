"""The recipes as Python objects, and the calls on which each is tried."""

import functools
import importlib
import runpy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch.utils._pytree import tree_map_only

from opcompat_recorder import conditions, operators
from opcompat_recorder.proving import sources
from opcompat_recorder.proving.drawing import STYLES, Draw
from recipes import Declaration, Price, full_name

RUNTIME = runpy.run_path(str(sources.RUNTIME))


@dataclass(frozen=True)
class Recipe:
    """One declared function. A file may have several, for an operator's overloads."""

    function: Callable[..., Any]
    declared: Declaration
    summary: str
    price: Price

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def edits_program(self) -> bool:
        return not self.declared.operators and not self.declared.wide

    @property
    def styles(self) -> tuple[str, ...]:
        if self.price.accuracy == "random":
            return STYLES[:1]
        return STYLES if self.declared.non_finite else STYLES[:-1]

    @property
    def guard(self) -> str:
        """The condition as Python. The proof evaluates this very text."""
        when = self.declared.when
        if not when:
            return ""
        names = sorted(conditions.names_in(when)) + (["used"] if "used(" in when else [])
        return f"lambda {', '.join(names)}, **_: {when}"

    def rule(self, operator: str, types: str) -> Any:
        if self.declared.wide:
            return RUNTIME["Rule"](operator, types, cast=self.function)
        return RUNTIME["Rule"](operator, types, self.function, when=eval(self.guard or "None", RUNTIME))

    def cases(self) -> Iterator["Case"]:
        """Those of operators that this environment has."""
        for dtype in self.declared.dtypes:
            for index, example in enumerate(self.declared.examples(Draw(dtype))):
                names = [full_name(example[0])] if self.declared.wide else self.declared.operators
                yield from (Case(self, name, dtype, index) for name in names if operators.find(name))

    def operators(self) -> list[str]:
        if not self.declared.wide:
            return list(self.declared.operators)
        return sorted({full_name(example[0]) for example in self.declared.examples(Draw(self.declared.dtypes[0]))})


@dataclass(frozen=True)
class Case:
    recipe: Recipe
    operator: str
    dtype: str
    index: int
    dynamic: bool = False

    def __str__(self) -> str:
        return f"{self.recipe.name} for {self.operator}, example {self.index} in {self.dtype}"

    def arguments(self, style: str = "spread", n: int = 5, seed: int = 0) -> tuple[tuple[Any, ...], dict[str, Any]]:
        example = _examples(self.recipe, self.dtype, style, n, seed)[self.index][bool(self.recipe.declared.wide) :]
        example = tree_map_only(torch.Tensor, torch.clone, example)
        return (example[:-1], example[-1]) if example and isinstance(example[-1], dict) else (example, {})

    def original(self, *args: Any, **kwargs: Any) -> Any:
        overload: Any = operators.find(self.operator)
        return (
            overload(args[0].clone(), *args[1:], **kwargs) if overload._schema.is_mutable else overload(*args, **kwargs)
        )

    def replacement(self, *args: Any, **kwargs: Any) -> Any:
        first = [operators.find(self.operator)] if self.recipe.declared.wide else []
        return self.recipe.function(*first, *args, **kwargs)

    def types(self) -> str:
        args, kwargs = self.arguments()
        types: str = RUNTIME["types_of"]((args, kwargs), self.original(*args, **kwargs))
        return types + (", dynamic" if self.dynamic else "")

    def key(self) -> str:
        """What a proof of this case vouches for: an operator for a cast, and dtypes for any other recipe."""
        return self.operator if self.recipe.declared.wide else self.types()


@functools.lru_cache(maxsize=64)
def _examples(recipe: Recipe, dtype: str, style: str, n: int, seed: int) -> list[tuple[Any, ...]]:
    return list(recipe.declared.examples(Draw(dtype, style, n, seed)))


@functools.cache
def recipes() -> dict[str, Recipe]:
    found = {}
    for name, source in sources.read().items():
        if source.is_declared:
            module = importlib.import_module(f"recipes.{source.recipe}")
            function = getattr(module, name)
            found[name] = Recipe(function, function.declaration, str(module.__doc__), module.PRICE)
    return found
