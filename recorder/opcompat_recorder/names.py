"""Writes what PyTorch's functions, methods and layers are exported as.

`names.json` has the operators behind each name. A name that PyTorch's own tests have inputs for is called with those.
Any other built-in one is looked up by its schema.

`complex.json` lists the operators that met a complex tensor in most of those calls, such as the Fourier transforms.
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
from torch.utils._pytree import tree_leaves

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

_MEANT_FOR_COMPLEX = ("angle", "conj", "conj_physical", "real", "resolve_conj")
"""These take real tensors too, but nobody calls them with one."""


class _Calls(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self.complex: list[bool] = []

    def __torch_dispatch__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = function(*args, **(kwargs or {}))
        if harvest.is_wanted(function) and "lift_fresh" not in str(function):
            values = tree_leaves((args, kwargs, result))
            self.names.append(operators.name_of(function))
            self.complex.append(any(isinstance(each, torch.Tensor) and each.is_complex() for each in values))
        return result


def _called_by(code: Callable[[], Any], whole: bool = True) -> _Calls:
    # Without autograd, composite operators reach the mode whole, as they reach torch.export.
    with contextlib.suppress(Exception), torch.inference_mode(whole), _Calls() as calls:
        code()
        return calls
    return _Calls()


def _some(make: Callable[[], Any]) -> list[Any]:
    cases: list[Any] = []
    with contextlib.suppress(Exception):
        cases.extend(itertools.islice(make(), 4 * _MOST_INPUTS))
    return cases[:: -(-len(cases) // _MOST_INPUTS) or 1]


def _function_calls() -> Iterator[tuple[str, Callable[[], Any]]]:
    from torch.testing._internal.common_methods_invocations import op_db

    for info in op_db:
        usual = [torch.float32, torch.int64, torch.complex64, torch.bool]
        usual = [torch.complex64] if info.name in _MEANT_FOR_COMPLEX else usual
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
    layers += [nn.AlphaDropout(), nn.ChannelShuffle(2), nn.Identity(), nn.RReLU(), nn.Unflatten(1, (2, 2))]
    layers += [nn.UpsamplingBilinear2d(scale_factor=2), nn.UpsamplingNearest2d(scale_factor=2), nn.SyncBatchNorm(4)]
    layers += [nn.Upsample(scale_factor=2, mode=mode) for mode in ("nearest", "bilinear", "bicubic")]
    rows, indices = torch.ones(1, 4, 4), torch.zeros(1, 4, 2, 2, dtype=torch.int64)
    calls: list[tuple[Any, ...]] = [(layer, image) for layer in layers]
    calls += [(nn.Dropout1d(), rows), (nn.Dropout3d(), image[None]), (nn.Fold(3, 2), rows)]
    calls += [(nn.CosineSimilarity(), rows, rows), (nn.PairwiseDistance(), rows, rows)]
    calls += [(nn.EmbeddingBag(2, 2), indices[0, 0]), (nn.MaxUnpool1d(2), image[0], indices[0])]
    calls += [(nn.MaxUnpool2d(2), image, indices), (nn.MaxUnpool3d(2), image[None], indices[None])]
    for layer, *inputs in calls:
        yield f"torch.nn.{type(layer).__name__}", partial(layer.eval(), *inputs)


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
    met_complex: dict[str, list[bool]] = defaultdict(list)
    for name, code in itertools.chain(_function_calls(), _layer_calls()):
        calls = _called_by(code)
        seen[name].update(dict.fromkeys(calls.names, 1))
        # A call with no complex tensor of its own may be made of some that have one, as irfft of a real tensor is.
        parts = _called_by(code, whole=False)
        for each, is_complex in zip(calls.names, calls.complex, strict=True):
            met_complex[each.rpartition(".")[0]].append(is_complex or any(parts.complex))
        for each, is_complex in zip(parts.names, parts.complex, strict=True):
            met_complex[each.rpartition(".")[0]].append(is_complex)
    observed = {name: [each for each, _ in counts.most_common()] for name, counts in seen.items() if counts}
    public = {name: found for name, found in observed.items() if "._" not in name and ".ops." not in name}
    rule_file.write(rule_file.RESOURCES / "catalog/names.json", _by_schema() | public)
    mostly = {name: True for name, met in met_complex.items() if 2 * sum(met) > len(met)}
    rule_file.write(rule_file.RESOURCES / "catalog/complex.json", mostly)


if __name__ == "__main__":
    main()
