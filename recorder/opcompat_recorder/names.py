"""Writes `names.json`: the operators that each of PyTorch's functions, methods and layers is exported as.

A name that PyTorch's own tests have inputs for is called with those. Any other built-in one is looked up by its schema.
"""

import contextlib
import itertools
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from opcompat_recorder import operators, rule_file
from opcompat_recorder.backends import registry
from opcompat_recorder.samples import harvest

_MOST_INPUTS = 24
_PREFIXES = {
    "torch": "",
    "torch.Tensor": "",
    "torch.nn.functional": "",
    "torch.linalg": "linalg_",
    "torch.fft": "fft_",
    "torch.special": "special_",
}
"""Where names live, with what starts the names of their operators."""


class _Calls(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []

    def __torch_dispatch__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if harvest.is_wanted(function) and "lift_fresh" not in str(function):
            self.names.append(operators.name_of(function))
        return function(*args, **(kwargs or {}))


def _called_by(code: Callable[[], Any]) -> list[str]:
    # Without autograd, composite operators reach the mode whole, as they reach torch.export.
    with contextlib.suppress(Exception), torch.inference_mode(), _Calls() as calls:
        code()
        return calls.names
    return []


def _some(make: Callable[[], Any]) -> list[Any]:
    cases: list[Any] = []
    with contextlib.suppress(Exception):
        cases.extend(itertools.islice(make(), 4 * _MOST_INPUTS))
    return cases[:: -(-len(cases) // _MOST_INPUTS) or 1]


def _function_calls() -> Iterator[tuple[str, Callable[[], Any]]]:
    from torch.testing._internal.common_methods_invocations import op_db

    for info in op_db:
        usual = (torch.float32, torch.int64, torch.complex64, torch.bool)
        dtype = next((each for each in usual if each in info.supported_dtypes("cpu")), None)
        for case in _some(partial(info.sample_inputs, "cpu", dtype)) if dtype else ():
            for each in (info, *info.aliases):
                for name in (f"torch.{each.name}", f"torch.Tensor.{each.name}"):
                    with contextlib.suppress(AttributeError, TypeError):
                        function = operator.attrgetter(name.removeprefix("torch."))(torch)
                        yield name, partial(function, case.input, *case.args, **case.kwargs)


def _layer_calls() -> Iterator[tuple[str, Callable[[], Any]]]:
    from torch.testing._internal.common_modules import module_db

    torch.backends.mha.set_fastpath_enabled(False)  # export never takes it
    for info in module_db:
        for case in _some(partial(info.module_inputs_func, info, "cpu", torch.float32, False, False)):
            with contextlib.suppress(Exception):
                layer = info.module_cls(*case.constructor_input.args, **case.constructor_input.kwargs).eval()
                call = partial(layer, *case.forward_input.args, **case.forward_input.kwargs)
                yield f"torch.nn.{info.module_cls.__name__}", call
    # Common layers that those tests leave out.
    nn, image = torch.nn, torch.ones(1, 4, 2, 2)
    layers = [nn.Dropout(), nn.Dropout2d(), nn.Flatten(), nn.PixelShuffle(2), nn.PixelUnshuffle(2), nn.Unfold(2)]
    layers += [nn.Upsample(scale_factor=2, mode=mode) for mode in ("nearest", "bilinear", "bicubic")]
    for layer in layers:
        yield f"torch.nn.{type(layer).__name__}", partial(layer, image)


def _by_schema() -> dict[str, list[str]]:
    packets = defaultdict(list)
    for overload in filter(harvest.is_wanted, operators.registered("aten")):
        if "Dimname" not in str(overload._schema) and "str[" not in str(overload._schema):
            packets[overload._schema.name.removeprefix("aten::")].append(operators.name_of(overload))
    return {
        f"{home}.{name}": packets[prefix + name]
        for home, prefix in _PREFIXES.items()
        for name in dir(operator.attrgetter(home.removeprefix("torch."))(torch) if "." in home else torch)
        if prefix + name in packets and not name.startswith("_")
    }


def main() -> None:
    registry.prepare_torch()
    torch.manual_seed(0)
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for name, code in itertools.chain(_function_calls(), _layer_calls()):
        seen[name].update(dict.fromkeys(_called_by(code), 1))
    observed = {name: [each for each, _ in counts.most_common()] for name, counts in seen.items() if counts}
    public = {name: found for name, found in observed.items() if "._" not in name and ".ops." not in name}
    rule_file.write(rule_file.RESOURCES / "catalog/names.json", _by_schema() | public)


if __name__ == "__main__":
    main()
