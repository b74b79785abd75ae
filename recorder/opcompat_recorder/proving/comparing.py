"""Holds a recipe against the operator that it replaces, in eager PyTorch."""

import inspect
import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_leaves

from opcompat_recorder import operators
from opcompat_recorder.proving.cases import Case, Recipe

_SEEDS = 3
_FACTORY_OPTIONS = {"dtype", "layout", "device", "pin_memory", "memory_format", "generator"}


def check(recipe: Recipe) -> None:
    """Raises an AssertionError that names the first example on which they differ."""
    for name in recipe.declared.operators:
        _check_signature(recipe, name)
    for case in recipe.cases():
        for style in recipe.styles:
            for seed in range(_SEEDS if style != "zeros" else 1):
                try:
                    _check_call(case, style, seed)
                except Exception as error:
                    raise AssertionError(f"{case}, drawn as {style}: {error}") from error


def _check_signature(recipe: Recipe, operator: str) -> None:
    """A saved call leaves out defaults, and passes by name whatever follows a gap."""
    overload, parameters = operators.find(operator), inspect.signature(recipe.function).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    for each in overload._schema.arguments if overload else ():
        if each.name in parameters and each.has_default_value() and each.name not in _FACTORY_OPTIONS:
            own, theirs = parameters[each.name].default, each.default_value
            is_same = own == theirs or (isinstance(theirs, list) and set(tree_leaves(own)) == set(theirs))
            assert is_same or "dtype" in each.name, f"{recipe.name}: {each.name} defaults to {theirs} in {operator}"
        elif each.kwarg_only or each.has_default_value():
            assert takes_any or each.name in parameters, f"{recipe.name} lacks the argument {each.name} of {operator}"


def _check_call(case: Case, style: str, seed: int) -> None:
    args, kwargs = case.arguments(style, seed=seed)
    wanted = case.original(*args, **kwargs)
    found = case.replacement(*args, **kwargs)
    pairs = list(zip(results_of(case, found, wanted), results_of(case, wanted), strict=True))
    overload: Any = operators.find(case.operator)
    if not case.recipe.declared.wide and not any(each.alias_info for each in overload._schema.returns):
        given = [each for each in tree_leaves((args, kwargs)) if isinstance(each, Tensor)]
        shared = any(torch._C._is_alias_of(result, each) for result, _ in pairs for each in given)
        assert not shared, "a result shares its memory with an argument"
        assert all(one.dtype == other.dtype for one, other in pairs), "a result has another dtype"
    assert_same(case.recipe, [one.to(other.dtype) for one, other in pairs], [other for _, other in pairs])


def results_of(case: Case, results: Any, original: Any = None) -> list[Tensor]:
    """Without those that the recipe leaves out, and the empty ones that stand for a result that was not asked for."""
    own, theirs = (each if isinstance(each, list | tuple) else [each] for each in (results, original))
    return [
        result
        for index, (result, real) in enumerate(zip(own, own if original is None else theirs, strict=True))
        if index not in case.recipe.declared.unused and (index == 0 or tuple(map(str, real.shape)) != ("0",))
    ]


def assert_same(recipe: Recipe, found: Sequence[Tensor], wanted: Sequence[Tensor], slack: float = 0.0) -> None:
    """`slack` is the tolerance that a backend gets for its own rounding."""
    for one, other in zip(found, wanted, strict=True):
        assert (one.shape, one.dtype) == (other.shape, other.dtype), "a result has another shape or dtype"
        if recipe.price.accuracy == "random":
            _assert_same_distribution(one, other)
        elif math.isfinite(recipe.price.tolerance):
            is_inexact = other.is_floating_point() or other.is_complex()
            tolerance = max(recipe.price.tolerance, slack) if is_inexact else 0
            torch.testing.assert_close(one, other, rtol=tolerance, atol=tolerance, equal_nan=True)


def _assert_same_distribution(found: Tensor, wanted: Tensor) -> None:
    """By the Kolmogorov-Smirnov distance, with a bound that chance exceeds less than once in a billion tries."""
    one, other = (each.double().flatten().round(decimals=4).sort().values for each in (found, wanted))
    points = torch.cat([one, other])
    distance = (torch.searchsorted(one, points, right=True) - torch.searchsorted(other, points, right=True)).abs().max()
    assert len(one) >= 2000, "a random example needs at least 2,000 elements"
    assert distance / len(one) < (22 / len(one)) ** 0.5, "the results have another distribution"
