"""The samples that differ from a given one in a single respect."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.calls import Call, Symbol, TensorSpec, Value
from opcompat_recorder.observing.batch import Batch
from opcompat_recorder.samples.harvest import attempt
from opcompat_recorder.samples.sample import Dynamic, Sample
from opcompat_recorder.samples.variants import WEIGHTS, cast_to

_DTYPES = (
    torch.float16,
    torch.float32,
    torch.int32,
    torch.bfloat16,
    torch.int64,
    torch.int8,
    torch.float64,
    torch.bool,
)
_DYNAMIC = (Dynamic.BATCH, Dynamic.NOTHING, Dynamic.SECOND, Dynamic.LAST, Dynamic.EVERY_SIZE)
_MOST_OTHER_VALUES = 4


def of(sample: Sample, relatives: Sequence[Sample], terms: str) -> Iterator[Sample]:
    """Only in the respects that the terms speak of. Relatives lend their values of an argument."""
    if "dynamic" in terms or "symbolic" in terms:
        yield from (replace(sample, dynamic=each) for each in _DYNAMIC if each is not sample.dynamic)
    if "constant(" in terms:
        weights = tuple(name for name in sample.arguments if name in WEIGHTS)
        yield replace(sample, constant=() if sample.constant else weights)
    if "used(" in terms:
        yield from (replace(sample, used=each) for each in (None, (0,), (1,)) if each != sample.used)
    for changes in _changes(sample, relatives, terms):
        arguments = {name: value for name, value in {**sample.arguments, **changes}.items() if value is not ...}
        yield replace(sample, arguments=arguments)


def described(sample: Sample) -> Call | None:
    """The call as export would save it, but for the sizes of its results; None if PyTorch refuses it."""
    overload = operators.find(sample.operator)
    valid = overload and sample.fits_installed_torch() and attempt(overload, sample.arguments)
    if not valid or (sample.used and max(sample.used) >= len(valid.call.results)):
        return None
    arguments = dict(valid.call.arguments)
    for slot in Batch([sample]).slots:
        value: Value = Symbol("s")
        if not slot.carries_size:
            sizes = tuple(Symbol("s") if dim in slot.dynamic_dims else n for dim, n in enumerate(slot.tensor.shape))
            dtype = str(slot.tensor.dtype).removeprefix("torch.")
            value = TensorSpec(dtype, sizes, slot.is_weight, operators.is_channels_last(slot.tensor))
        whole = arguments[slot.argument]
        if slot.position is not None and isinstance(whole, tuple):
            value = (*whole[: slot.position], value, *whole[slot.position + 1 :])
        arguments[slot.argument] = value
    return replace(valid.call, arguments=arguments, used=frozenset(sample.used) if sample.used else valid.call.used)


def _changes(sample: Sample, relatives: Sequence[Sample], terms: str) -> Iterator[dict[str, Any]]:
    """An ellipsis leaves the argument out."""
    held = {name: found[0] for name, value in sample.arguments.items() if (found := _tensors(value))}
    first = next(iter(held.values()), None)
    if first is not None and ("dtype" in terms or "floating" in terms):
        data = [name for name, tensor in held.items() if tensor.dtype == first.dtype]
        for dtype in (each for each in _DTYPES if each != first.dtype):
            yield {name: cast_to(sample.arguments[name], dtype) for name in data}
    if first is not None and "channels_last" in terms and first.dim() == 4:
        is_last = operators.is_channels_last(first)
        layout = torch.contiguous_format if is_last else torch.channels_last
        yield _mapped(sample, list(held)[:1], lambda each: each.contiguous(memory_format=layout), 4)
    if first is not None and first.dim() and any(word in terms for word in ("rank(", "shape(", "size(", "numel(")):
        for names in (list(held)[:1], [name for name in held if name not in WEIGHTS]):
            yield _mapped(sample, names, lambda each: torch.stack([each, each]), first.dim())
            if first.numel():
                yield _mapped(sample, names, lambda each: each[0].clone(), first.dim())
    for name in dict.fromkeys(name for each in (sample, *relatives) for name in each.arguments if name in terms):
        if name in sample.arguments:
            yield {name: ...}
        others = {repr(operators.describe(each.arguments[name])): each for each in relatives if name in each.arguments}
        for other in list(others.values())[:_MOST_OTHER_VALUES]:
            value = other.arguments[name]
            is_float = first is not None and first.is_floating_point() and _tensors(value)
            follows = first is not None and is_float and _tensors(value)[0].is_floating_point()
            yield {name: cast_to(value, first.dtype) if first is not None and follows else value}


def _mapped(sample: Sample, names: Sequence[str], change: Any, rank: int) -> dict[str, Any]:
    def apply(tensor: torch.Tensor) -> Any:
        return change(tensor) if tensor.dim() == rank and tensor.numel() else tensor

    return {name: pytree.tree_map_only(torch.Tensor, apply, sample.arguments[name]) for name in names}


def _tensors(value: Any) -> list[torch.Tensor]:
    return [each for each in pytree.tree_leaves(value) if isinstance(each, torch.Tensor)]
