"""Turns an operator's chosen calls into samples, and varies them: dtypes, switches, dynamic sizes and use."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.conditions import holds
from opcompat_recorder.isolation import isolated
from opcompat_recorder.operator_roles import WRITE_BACKS
from opcompat_recorder.samples import layouts
from opcompat_recorder.samples.harvest import Candidate, attempt
from opcompat_recorder.samples.sample import Dynamic, Round, Sample

_SURVEY_DTYPES = (
    torch.float32, torch.float16, torch.bfloat16, torch.float64, torch.int64, torch.uint8, torch.bool, torch.complex64,
)  # fmt: skip
DTYPES = (*_SURVEY_DTYPES, torch.int32, torch.int16, torch.int8)
WEIGHTS = ("weight", "bias", "running_mean", "running_var", "mat2", "params")


def samples_of(survey: Sequence[Candidate], detail: Sequence[Candidate]) -> list[Sample]:
    first = survey[0]
    found = [_sample(first, Round.FIRST), *_uses(first, Round.FIRST)]
    found += [replace(_sample(each, Round.SURVEY), ours=each.ours) for each in survey[1:]]
    found += [replace(_sample(each, _round_of(each)), ours=each.ours) for each in detail]
    found += [*_dtypes(survey), *_mixed_dtypes(first), *_switches(first), *_dynamic(survey), *_weights(first)]
    with_numbers = (each for each in [*survey, *detail] if each.ours and _has_number_operand(each))
    found += [*_bare(first), *_other_numbers(next(with_numbers, first))]
    found += layouts.channels_last([*survey, *detail])
    for each in [*survey[1:], *detail[:6]]:
        found += list(_uses(each, Round.DETAIL))[:1]
    distinct: dict[str, Sample] = {}
    for sample in sorted(found, key=lambda each: (each.round is Round.DETAIL, each.round)):
        distinct.setdefault(sample.key, sample)
    return list(distinct.values())


def _round_of(detail: Candidate) -> Round:
    if not detail.ours:
        return Round.DETAIL
    return Round.COMPLEX if holds("complex(inputs)", detail.call) else Round.SURVEY


def _sample(candidate: Candidate, when: Round) -> Sample:
    return Sample(candidate.call.operator, candidate.arguments, when)


def _changed(candidate: Candidate, changes: Mapping[str, Any], when: Round) -> Iterator[Sample]:
    if changes and (valid := attempt(candidate.overload, {**candidate.arguments, **changes})):
        yield _sample(valid, when)


def tensor_arguments(candidate: Candidate) -> dict[str, torch.Tensor]:
    """Each argument that holds tensors, with the first of them."""
    held = {
        name: [v for v in pytree.tree_leaves(value) if isinstance(v, torch.Tensor)]
        for name, value in candidate.arguments.items()
    }
    return {name: found[0] for name, found in held.items() if found}


def cast_to(value: Any, dtype: torch.dtype) -> Any:
    def cast(tensor: torch.Tensor) -> torch.Tensor:
        # No zeros among integers, which may be divisors.
        whole = not (dtype.is_floating_point or dtype.is_complex or dtype == torch.bool)
        return (tensor.abs().clamp(1, 5) if whole and tensor.is_floating_point() else tensor).to(dtype)

    return pytree.tree_map_only(torch.Tensor, cast, value)


def with_dtype(candidate: Candidate, dtype: torch.dtype, when: Round) -> list[Sample]:
    """The call with its data in another dtype; indices and masks keep theirs."""
    held = tensor_arguments(candidate)
    data = [name for name, tensor in held.items() if tensor.dtype == next(iter(held.values())).dtype]
    for names in (data, data[:1]):
        if found := list(
            _changed(candidate, {name: cast_to(candidate.arguments[name], dtype) for name in names}, when)
        ):
            return found
    return []


def _dtypes(survey: Sequence[Candidate]) -> Iterator[Sample]:
    first = survey[0]
    for dtype in DTYPES:
        when = Round.SURVEY if dtype in _SURVEY_DTYPES else Round.DETAIL
        yield from next(filter(None, (with_dtype(each, dtype, when) for each in survey[:3])), [])
        if any(each.name == "dtype" for each in first.overload._schema.arguments):
            early = dtype in (torch.float64, torch.int64) or (dtype.is_complex and not tensor_arguments(first))
            yield from _changed(first, {"dtype": dtype}, Round.SURVEY if early else Round.DETAIL)
    for each in survey[1:6]:
        yield from with_dtype(each, torch.complex64, Round.COMPLEX)
    for each, dtype in zip(survey[1:], (torch.float64, torch.int64, torch.float16, torch.float64), strict=False):
        yield from with_dtype(each, dtype, Round.DETAIL)


def _mixed_dtypes(first: Candidate) -> Iterator[Sample]:
    names = list(tensor_arguments(first))
    for position, name in enumerate(names[:3] if len(names) > 1 else ()):
        if tensor_arguments(first)[name].dtype == torch.int64:
            yield from _changed(first, {name: cast_to(first.arguments[name], torch.int32)}, Round.DETAIL)
            continue
        for dtype in (torch.int64, torch.float64, torch.complex64):
            early = position == 1 and dtype == torch.int64
            when = Round.COMPLEX if dtype.is_complex else Round.SURVEY if early else Round.DETAIL
            yield from _changed(first, {name: cast_to(first.arguments[name], dtype)}, when)


def _bare(first: Candidate) -> Iterator[Sample]:
    """The call with every optional argument left out, which is how most users write it and few tests do."""
    optional = operators.defaults(first.overload)
    required = {name: value for name, value in first.arguments.items() if name not in optional}
    if len(required) < len(first.arguments) and isolated(lambda: bool(attempt(first.overload, required))):
        for bare in filter(None, [attempt(first.overload, required)]):
            yield _sample(bare, Round.SURVEY)
            for dtype in (torch.int64, torch.int32, torch.float64):
                yield from with_dtype(bare, dtype, Round.DETAIL)


def _has_number_operand(candidate: Candidate) -> bool:
    return "other" in operators.number_arguments(candidate.overload, candidate.arguments)


def _other_numbers(first: Candidate) -> Iterator[Sample]:
    """Each kind of Python number against each kind of tensor, as type promotion differs for every pair."""
    held = list(tensor_arguments(first))
    names = operators.number_arguments(first.overload, first.arguments)[:2]
    if not held:  # a factory, such as arange up to a dynamic length
        for sample in _changed(first, dict.fromkeys(names[-1:], 5), Round.SURVEY):
            yield replace(sample, dynamic=Dynamic.NUMBERS)
        return
    if len(names) == 2:
        floats = {held[0]: cast_to(first.arguments[held[0]], torch.float32)}
        for pair in ((0.5, 2.5), (1, 2), (0.5, None), (None, 0.5), (1, None), (None, 1)):
            yield from _changed(first, floats | dict(zip(names, pair, strict=True)), Round.DETAIL)
    for name in names:
        for dtype, number in itertools.product((torch.float32, torch.int64, torch.bool), (2, 0.5)):
            changes = {held[0]: cast_to(first.arguments[held[0]], dtype), name: number}
            for sample in _changed(first, changes, Round.DETAIL if dtype == torch.bool else Round.SURVEY):
                yield sample
                if number == 2 and dtype != torch.bool:
                    when = Round.SURVEY if dtype == torch.float32 and name == "other" else Round.DETAIL
                    yield replace(sample, round=when, dynamic=Dynamic.NUMBERS)


def _switches(first: Candidate) -> Iterator[Sample]:
    for name, value in first.call.arguments.items():
        if isinstance(value, bool) and name not in ("pin_memory", "non_blocking", "cudnn_enabled", "cudnn_enable"):
            # A switch may make optional arguments necessary, and not every kernel checks.
            switched = _changed(first, {name: not value}, Round.SURVEY)
            yield from _apart(switched) if None in first.call.arguments.values() else switched


def _apart(samples: Iterator[Sample]) -> list[Sample]:
    return isolated(lambda: list(samples)) or []


def _dynamic(survey: Sequence[Candidate]) -> Iterator[Sample]:
    has_sizes = operators.size_arguments(survey[0].overload)
    for position, each in enumerate(survey[:4]):
        when = Round.SURVEY if position == 0 else Round.DETAIL
        if tensor_arguments(each):
            yield replace(_sample(each, when), dynamic=Dynamic.EVERY_SIZE)
            yield replace(_sample(each, Round.DETAIL), dynamic=Dynamic.BATCH)
        if has_sizes:
            yield replace(_sample(each, when), dynamic=Dynamic.SIZE_ARGUMENTS)
    # Each mode has a lowering of its own, and what that folds with static sizes stays with dynamic ones.
    by_mode = {each.arguments["mode"]: each for each in reversed(survey) if isinstance(each.arguments.get("mode"), str)}
    for each in by_mode.values():
        yield replace(_sample(each, Round.SURVEY), dynamic=Dynamic.BATCH)


def _weights(first: Candidate) -> Iterator[Sample]:
    held = list(tensor_arguments(first))
    weights = tuple(name for name in held if name in WEIGHTS)
    if weights and len(weights) < len(held):
        yield replace(_sample(first, Round.SURVEY), constant=weights)
    elif len(held) > 1:
        yield replace(_sample(first, Round.DETAIL), constant=tuple(held[1:]))


def _uses(candidate: Candidate, when: Round) -> Iterator[Sample]:
    returns = candidate.overload._schema.returns
    for index in range(min(len(returns), 2) if len(returns) > 1 else 0):
        yield replace(_sample(candidate, when), used=(index,))
    # Where the catalog names the call that writes a change back, that call's own samples tell what becomes of it.
    if operators.viewed_argument(candidate.overload) and candidate.call.operator not in WRITE_BACKS:
        yield replace(_sample(candidate, when), written=True)
        # Writing back along a dimension may need that one to be static, and no other.
        for dynamic in (Dynamic.BATCH, Dynamic.EVERY_SIZE):
            yield replace(_sample(candidate, max(when, Round.SURVEY)), written=True, dynamic=dynamic)
