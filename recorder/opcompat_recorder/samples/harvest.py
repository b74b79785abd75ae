"""Runs PyTorch code and keeps the operator calls that `torch.export` would save for it."""

import contextlib
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch._ops import OpOverload
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode

from opcompat_recorder import operators
from opcompat_recorder.calls import Call

_NEVER_EXPORTED = re.compile(
    r"backward|sparse|nested|foreach|mkldnn|cudnn|miopen|fbgemm|^aten\.(_test|_assert|is_|sym_|set_|resize|_is_|_has_)"
)
_MOST_ELEMENTS = 50_000
_MOST_CANDIDATES = 120
_ENOUGH_INNER_CANDIDATES = 12


@dataclass(frozen=True)
class Candidate:
    overload: OpOverload
    arguments: Mapping[str, Any]
    call: Call
    ours: bool = False
    """Written for a known gap, and so never left out."""


def is_wanted(overload: OpOverload) -> bool:
    writes_to_out = any(each.is_out for each in overload._schema.arguments)
    return overload.namespace != "prims" and not writes_to_out and not _NEVER_EXPORTED.search(str(overload))


def copied(arguments: Mapping[str, Any]) -> dict[str, Any]:
    def plain(tensor: torch.Tensor) -> torch.Tensor:
        return tensor.detach().resolve_conj().resolve_neg().clone(memory_format=torch.contiguous_format)

    with torch.inference_mode(False):
        return dict(pytree.tree_map_only(torch.Tensor, plain, dict(arguments)))


def _cloned(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return dict(pytree.tree_map_only(torch.Tensor, torch.clone, dict(arguments)))


def attempt(overload: OpOverload, arguments: Mapping[str, Any]) -> Candidate | None:
    """The call, if PyTorch can really run it."""
    try:
        result = operators.invoke(overload, _cloned(arguments))
    except Exception:
        return None
    plain = all(_is_plain(value, may_be_empty=True) for value in pytree.tree_leaves(result))
    return Candidate(overload, arguments, operators.call_of(overload, arguments, result)) if plain else None


def _is_plain(value: Any, may_be_empty: bool) -> bool:
    if not isinstance(value, torch.Tensor):
        return not isinstance(value, torch.Generator | torch.ScriptObject | torch.UntypedStorage)
    dense = value.layout == torch.strided and not (value.is_quantized or value.is_nested or value.is_meta)
    return dense and (may_be_empty or value.numel() > 0) and value.numel() <= _MOST_ELEMENTS


class Harvest:
    """The distinct calls seen so far, by operator."""

    def __init__(self) -> None:
        self._found: dict[str, dict[str, Candidate]] = defaultdict(dict)

    def candidates(self) -> dict[str, list[Candidate]]:
        return {name: list(found.values()) for name, found in sorted(self._found.items()) if found}

    def add(self, candidate: Candidate) -> None:
        self._found[candidate.call.operator].setdefault(repr(candidate.call.arguments), candidate)

    def watch(self, code: Callable[[], Any], ours: bool = False) -> None:
        # Without autograd, composite operators reach the mode whole, as they reach torch.export.
        with torch.inference_mode(), _Spy(partial(self._call, ours=ours)):
            code()

    def path_of(self, candidate: Candidate) -> frozenset[str]:
        """The operators that PyTorch's decompositions pass through; their calls are harvested too."""
        path = set()

        def descend(overload: OpOverload, args: tuple[Any, ...], kwargs: dict[str, Any], depth: int = 0) -> Any:
            name = operators.name_of(overload)
            path.add(name)
            if depth > 0 and len(self._found[name]) < _ENOUGH_INNER_CANDIDATES:
                copies = pytree.tree_map_only(torch.Tensor, torch.clone, (args, kwargs))
                self._call(overload, copies[0], copies[1], ours=False)
            composite = operators.is_composite(overload)
            step = overload.decompose if composite else torch._decomp.decomposition_table.get(overload)
            if step and depth < 4 and torch.Tag.core not in overload.tags:
                with contextlib.suppress(Exception), _Spy(partial(descend, depth=depth + 1)):
                    if (result := step(*args, **kwargs)) is not NotImplemented:
                        return result
            return overload(*args, **kwargs)

        arguments = copied(candidate.arguments)
        with contextlib.suppress(Exception), torch.inference_mode(), _Spy(descend):
            operators.invoke(candidate.overload, arguments)
        return frozenset(path)

    def _call(self, overload: OpOverload, args: tuple[Any, ...], kwargs: dict[str, Any], ours: bool) -> Any:
        room = ours or len(self._found[operators.name_of(overload)]) < _MOST_CANDIDATES
        if not (room and is_wanted(overload) and all(_is_plain(v, ours) for v in pytree.tree_leaves((args, kwargs)))):
            return overload(*args, **kwargs)
        arguments = copied(operators.by_name(overload, args, kwargs))
        result = overload(*args, **kwargs)
        if all(_is_plain(value, ours) for value in pytree.tree_leaves(result)):
            self.add(Candidate(overload, arguments, operators.call_of(overload, arguments, result), ours))
        return result


class _Spy(TorchDispatchMode):
    def __init__(self, handle: Callable[[OpOverload, tuple[Any, ...], dict[str, Any]], Any]) -> None:
        super().__init__()
        self._handle = handle

    def __torch_dispatch__(self, func: OpOverload, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return self._handle(func, args, kwargs or {})


def opinfo_code() -> Iterator[Callable[[], Any]]:
    """PyTorch's own test inputs for each function, with its aliases and in-place form."""
    from torch.testing._internal.common_methods_invocations import op_db

    for info in op_db:
        usual = (torch.float32, torch.int64, torch.complex64, torch.bool)
        dtype = next((each for each in usual if each in info.supported_dtypes("cpu")), None)
        if dtype is None or _NEVER_EXPORTED.search(info.name):
            continue
        forms = [form for each in (info, *info.aliases) for form in (each.op, each.inplace_variant) if form]
        for case in _spread(partial(info.sample_inputs, "cpu", dtype), 80):
            for form in forms:
                first = case.input.clone() if isinstance(case.input, torch.Tensor) else case.input
                yield partial(form, first, *case.args, **case.kwargs)


def module_code() -> Iterator[Callable[[], Any]]:
    """PyTorch's own test inputs for each `torch.nn` module, in both modes."""
    from torch.testing._internal.common_modules import module_db

    for info, training in itertools.product(module_db, (False, True)):
        inputs = partial(info.module_inputs_func, info, "cpu", torch.float32, False, training)
        for case in _spread(inputs, 12 if info.train_and_eval_differ or not training else 0):
            with contextlib.suppress(Exception):
                module = info.module_cls(*case.constructor_input.args, **case.constructor_input.kwargs)
                yield partial(module.train(training), *case.forward_input.args, **case.forward_input.kwargs)


def _spread(make: Callable[[], Any], most: int) -> list[Any]:
    """At most so many cases, taken evenly: generators vary their last option slowest."""
    cases: list[Any] = []
    torch.manual_seed(0)
    with contextlib.suppress(Exception):
        cases.extend(itertools.islice(make(), most * 5))
    return cases if len(cases) <= most else [cases[index * len(cases) // most] for index in range(most)]
