"""Records what each composite operator calls on an out-of-tree device, for `opcompat stubs --program`.

Usage: python -m opcompat_recorder.hostdevice.composites WORK_FOLDER

It runs PyTorch's own test inputs on the host device. Each line of the result names a composite operator and the
operators that it calls directly. A question mark follows those that some of its calls did without.
"""

import argparse
import contextlib
import gc
import itertools
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch.utils import _pytree as pytree

from opcompat_recorder.hostdevice.building import DEVICE, PROJECT, load_device
from opcompat_recorder.isolation import isolated

BUNDLED = PROJECT / "codegen/src/main/resources/dev/opcompat/codegen/stubs/composites.txt"
_COMPOSITE_KEYS = ("CompositeImplicitAutograd", "CompositeExplicitAutograd", "CompositeExplicitAutogradNonFunctional")
_MOST_SAMPLES = 40

Code = Callable[[], Any]
Call = tuple[str, frozenset[str]]
"""An operator, and the operators that one call of it called directly."""


def traced(code: Code) -> set[Call]:
    """The calls on the device that the code leads to, at any depth; none if it fails."""
    torch.ops.host_device.take_events()
    try:
        with torch.no_grad():
            code()
    except Exception:
        return set()
    calls = set()
    running: list[tuple[str, set[str]]] = [("", set())]
    # The first event ends the take_events call above, and the last starts this one.
    for event in torch.ops.host_device.take_events()[1:-1]:
        if event != ")":
            running.append((event, set()))
            continue
        name, callees = running.pop()
        if name.startswith("aten::"):
            calls.add((name.removeprefix("aten::"), frozenset(callees)))
            running[-1][1].add(name.removeprefix("aten::"))
    return calls


def on_device(values: Any) -> Any:
    """Moves tensors and device arguments. Empty tensors take shortcuts that models do not, so they are refused."""

    def moved(value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            if value.numel() == 0:
                raise ValueError("empty tensor")
            return value.detach().to(DEVICE)
        return DEVICE if isinstance(value, str | torch.device) and str(value) == "cpu" else value

    return pytree.tree_map(moved, values)


def call_on_device(function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    if isinstance(function, torch.nn.Module):
        function = function.to(DEVICE)
    return function(*on_device(args), **on_device(kwargs))


def function_samples(info: Any) -> Iterator[Code]:
    usual = (torch.float32, torch.int64, torch.complex64, torch.bool)
    dtype = next(each for each in usual if each in info.supported_dtypes("cpu"))
    forms = [form for each in (info, *info.aliases) for form in (each.op, each.inplace_variant) if form]
    # info.sample_inputs would inspect the stack for every sample, which takes far longer than running it.
    for case, form in itertools.product(spread(info.sample_inputs_func(info, "cpu", dtype, False)), forms):
        yield partial(call_on_device, form, (case.input, *case.args), case.kwargs)


def module_samples(info: Any) -> Iterator[Code]:
    for training in (False, True):
        for case in spread(info.module_inputs_func(info, "cpu", torch.float32, False, training)):
            module = info.module_cls(*case.constructor_input.args, **case.constructor_input.kwargs).train(training)
            yield partial(call_on_device, module, case.forward_input.args, case.forward_input.kwargs)


def export_samples() -> Iterator[Code]:
    """Operators that exported graphs have, but that eager code seldom calls by name."""
    aten, x, channels = torch.ops.aten, torch.rand(2, 3, 4), torch.rand(3)
    calls: list[tuple[Any, ...]] = [
        *((each, x) for each in (aten.alias, aten.detach, aten.detach_, aten.lift_fresh_copy, aten.sym_numel)),
        *((each, x, 0) for each in (aten.sym_size.int, aten.sym_stride.int, aten.size.int, aten.stride.int)),
        *((each, x) for each in (aten._assert_tensor_metadata, aten.sym_storage_offset, aten.contiguous)),
        (aten.contiguous, x.transpose(0, 1)),
        (aten.copy, x, x),
        *((each, x, 0.5, True) for each in (aten.dropout, aten.dropout_, aten.feature_dropout, aten.alpha_dropout)),
        (aten.type_as, x, x.double()),
        (aten.to.dtype_layout, x),
        (aten._native_batch_norm_legit_no_training, x, channels, channels, channels, channels, 0.1, 1e-5),
        *((each, x > 0.5, x > 0.2) for each in (aten.__and__, aten.__or__, aten.__xor__, aten.__iand__, aten.__ior__)),
        *(
            (each, x, 2)
            for each in (aten.add.Scalar, aten.sub.Scalar, aten.mul.Scalar, aten.div.Scalar, aten.rsub.Scalar)
        ),
        *((each, x, 2) for each in (aten.add_.Scalar, aten.mul_.Scalar, aten.div_.Scalar, aten.fill.Scalar)),
    ]
    return (partial(call_on_device, function, args, {}) for function, *args in calls)


def spread(cases: Iterable[Any]) -> list[Any]:
    torch.manual_seed(0)
    some = list(itertools.islice(cases, _MOST_SAMPLES * 5))
    return some[:: len(some) // _MOST_SAMPLES + 1]


def calls_of(samples: Callable[[], Iterator[Code]]) -> set[Call]:
    calls: set[Call] = set()
    with contextlib.suppress(Exception):
        for code in samples():
            calls |= traced(code)
    return calls


def is_composite(name: str) -> bool:
    try:
        return any(torch._C._dispatch_has_kernel_for_dispatch_key(f"aten::{name}", key) for key in _COMPOSITE_KEYS)
    except RuntimeError:  # TorchScript's own operators are not in the dispatcher.
        return False


def lines(calls: Iterable[Call], own_kernels: Iterable[str]) -> Iterator[str]:
    seen: dict[str, list[frozenset[str]]] = defaultdict(list)
    for name, callees in calls:
        seen[name].append(callees - {name})
    for name in sorted(seen.keys() - own_kernels):
        if is_composite(name):
            always, ever = frozenset.intersection(*seen[name]), frozenset.union(*seen[name])
            yield " ".join([f"{name}:", *sorted(always), *(f"{each}?" for each in sorted(ever - always))]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Records what composite operators call on an out-of-tree device.")
    parser.add_argument("work", type=Path, help="a folder for the device's build")
    work = parser.parse_args().work
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    from torch.testing._internal import common_methods_invocations as function_tests
    from torch.testing._internal.common_modules import module_db

    # This wrapper around random operators saves the device's generator state, which this device does not have.
    function_tests.wrapper_set_seed = lambda function, *args, **kwargs: function(*args, **kwargs)
    load_device(work, "tracing.cpp")
    torch.ops.host_device.start_tracing()
    sources: list[Callable[[], Iterator[Callable[[], Any]]]] = [
        export_samples,
        *(partial(function_samples, each) for each in function_tests.op_db),
        *(partial(module_samples, each) for each in module_db),
    ]
    gc.freeze()  # Or each forked process would copy the whole heap to collect it.
    # Some kernels crash on a device that they do not expect.
    calls = set().union(*(isolated(partial(calls_of, source)) or () for source in sources))
    own_kernels = [
        name for path in work.glob("Register*.cpp") for name in re.findall(r'm\.impl\("(.*?)"', path.read_text())
    ]
    if not calls:
        raise SystemExit("No call was traced, so the bundled file is left as it is.")
    BUNDLED.write_text("".join(lines(calls, own_kernels)), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
