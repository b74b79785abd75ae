"""Exports some cases as one program, rewrites it as `fixes.py` would, and runs the result on a backend."""

import copy
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor
from torch.export import Dim, ExportedProgram
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from opcompat_recorder.proving import comparing, steps
from opcompat_recorder.proving.backends import Run
from opcompat_recorder.proving.cases import RUNTIME, Case, Recipe, recipes
from opcompat_recorder.proving.drawing import STYLES, Draw

_BACKEND_ROUNDING = 1e-4
_SIZES = (5, 3)
"""Of `draw.n`: at export, and at a second run of a dynamic case."""


class _Operators(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()
        self.seen: set[str] = set()
        self.calls = 0

    def __torch_dispatch__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        self.calls += 1
        if not function.is_view:
            self.seen.add(f"{function} {[each.dtype for each in tree_leaves(args) if isinstance(each, Tensor)][:2]}")
        return function(*args, **(kwargs or {}))


@dataclass
class Claim:
    """That a recipe works for one key. It is proven if all its cases pass."""

    recipe: Recipe
    key: str
    cases: list[Case]
    calls: int = 0
    """About how many its cases turn into."""


def claims_of(recipe: Recipe) -> list[Claim]:
    """Lowering is slow, so a case goes to the backend only if it calls an operator or dtype that no earlier one did."""
    claims: dict[str, Claim] = {}
    seen: dict[str, set[str]] = {}
    cases = list(recipe.cases())
    for case in cases + [replace(first, dynamic=True) for first in cases[:1] if recipe.declared.dynamic]:
        key, (args, kwargs) = case.key(), case.arguments()
        with _Operators() as mode:
            case.replacement(*args, **kwargs)
        if key not in seen or not mode.seen <= seen[key]:
            seen.setdefault(key, set()).update(mode.seen)
            claim = claims.setdefault(key, Claim(recipe, key, []))
            claim.cases.append(case)
            claim.calls += mode.calls
    return list(claims.values())


class _Program(torch.nn.Module):
    """Complex values enter and leave as real ones, which every runtime can be given."""

    def __init__(self, cases: Sequence[Case]) -> None:
        super().__init__()
        self.calls = [(case, case.arguments()) for case in cases]
        self.owners: list[Case] = []
        """The case of each output."""

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        rest, outputs = iter(inputs), []
        for case, arguments in self.calls:
            args, kwargs = tree_map_only(
                Tensor, lambda each: torch.view_as_complex(next(rest)) if each.is_complex() else next(rest), arguments
            )
            for result in comparing.results_of(case, case.original(*args, **kwargs)):
                outputs += [(case, part) for part in ((result.real, result.imag) if result.is_complex() else (result,))]
        self.owners = [case for case, _ in outputs]
        return tuple(output for _, output in outputs)


def _inputs(cases: Sequence[Case], style: str = "spread", n: int = _SIZES[0]) -> tuple[Tensor, ...]:
    arguments = [
        case.arguments(style if style in case.recipe.styles else "spread", n if case.dynamic else _SIZES[0])
        for case in cases
    ]
    tensors = [each.contiguous() for each in tree_leaves(arguments) if isinstance(each, Tensor)]
    return tuple(torch.view_as_real(each).clone() if each.is_complex() else each for each in tensors)


def _fixed(module: _Program, cases: Sequence[Case]) -> ExportedProgram:
    n, inputs = Dim("n", min=2, max=8), _inputs(cases)
    shapes = tuple(
        {dim: n for dim in range(one.dim()) if one.shape[dim] != other.shape[dim]}
        for one, other in zip(inputs, _inputs(cases, n=_SIZES[1]), strict=True)
    )
    program = torch.export.export(module, inputs, dynamic_shapes=(shapes,) if any(shapes) else None)
    rules = [case.recipe.rule(case.operator, case.types()) for case in cases]
    for case, rule in zip(cases, rules, strict=True):
        assert any(RUNTIME["matches"](rule, node) for node in program.graph.nodes), f"its rule does not match {case}"
    for part in (recipes()["real_part"], recipes()["imaginary_part"]):
        rules += [part.rule(part.declared.operators[0], f"complex64 -> float32{end}") for end in ("", ", dynamic")]
    return RUNTIME["rewritten"](program, rules)


def prove(claims: Sequence[Claim], backend: Callable[[ExportedProgram], Run]) -> list[steps.Steps | str]:
    """For each claim, the calls that it turns into, or how its results differ. Raises if the backend fails."""
    cases = [case for claim in claims for case in claim.cases]
    module = _Program(cases)
    module(*_inputs(cases))
    owners = [next(at for at, claim in enumerate(claims) if case in claim.cases) for case in module.owners]
    fixed = _fixed(module, cases)
    outcomes: list[steps.Steps | str] = list(steps.by_owner(fixed, owners))
    run = backend(fixed)
    for style, size in itertools.product(STYLES, _SIZES):
        wanted = [each.resolve_neg() for each in module(*_inputs(cases, style, size))]
        for owner, one, other in zip(owners, run(_inputs(cases, style, size)), wanted, strict=True):
            try:
                comparing.assert_same(claims[owner].recipe, [one], [other], _BACKEND_ROUNDING)
            except AssertionError as error:
                outcomes[owner] = f"drawn as {style}: {error}"
    return outcomes


def prove_edit(recipe: Recipe, backend: Callable[[ExportedProgram], Run]) -> None:
    for module, *inputs in recipe.declared.examples(Draw("float32")):
        wanted = copy.deepcopy(module)(*inputs)
        fixed = RUNTIME["rewritten"](torch.export.export(module, tuple(inputs)), [], [recipe.function])
        comparing.assert_same(recipe, backend(fixed)(inputs)[-1:], [wanted], _BACKEND_ROUNDING)
