"""Which of the shared samples are worth a converter's time, and in what form."""

import itertools
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

import torch
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.calls import tensors
from opcompat_recorder.samples.harvest import attempt
from opcompat_recorder.samples.sample import Dynamic, Round, Sample, SampleSet
from opcompat_recorder.samples.variants import DTYPES, WEIGHTS, cast_to

_CONSTANT = {*WEIGHTS, "scale", "scales", "zero_point", "zero_points"} - {"mat2"}
_EVERYDAY = re.compile(
    r"aten\.(relu6?|silu|hardswish|hardsigmoid|hardtanh|leaky_relu|sigmoid|masked_fill|index_(add|copy)|zero|fill"
    r"|(zeros|ones|full)(_like)?|new_(zeros|ones|full)|arange|tril|triu|t|max|min|sum|squeeze|detach|expand_as"
    r"|rms_norm|square|clamp_min|argsort|repeat_interleave|narrow|__invert__)_?\."
)
_SELDOM_IN_INFERENCE = re.compile(
    r"special_|linalg_(?!vector_norm|norm|matmul|cross|inv|det)|_loss|_copy\b(?<!index_copy)(?<!_to_copy)"
    r"|histogram|quantile|trapez|trapz|gradient|logspace|rrelu|alpha_dropout|fft_i?hfft|^aten\._(?!to_copy|soft|log_)"
)
_USUAL_DTYPES = (torch.float32, torch.float16, torch.bfloat16, torch.float64, torch.int64, torch.bool, None)
_RESULT_DTYPES = (torch.float16, torch.bfloat16, torch.int32, torch.bool)
_ROUNDS = (Round.FIRST, Round.SURVEY, Round.DETAIL)
_MOST_DETAILS = 10
_MOST_DETAILS_OF_OTHERS = 4
_MOST_OF_A_RARE_OPERATOR = 3


def chosen(samples: SampleSet, dynamic: Collection[Dynamic], is_direct: Callable[[str], bool]) -> SampleSet:
    """`dynamic` are the kinds of dynamic size that matter. A direct operator may reach a converter as it was saved.

    What models use most gets every dtype. A call in a dtype that gets no sample will be uncertain."""
    found = {}
    for name, given in samples.samples.items():
        usable = [s for s in _with_weights(given) if s.dynamic in (Dynamic.NOTHING, *dynamic)]
        first, survey, details = ([s for s in usable if s.round is at and not s.has_channels_last] for at in _ROUNDS)
        is_everyday = _is_everyday(name, given)
        if not is_everyday and (name in samples.twins or _SELDOM_IN_INFERENCE.search(name)):
            plain = [each for each in survey if _dtype(each) == _dtype(given[0]) and each.dynamic is Dynamic.NOTHING]
            found[name] = first + plain[:_MOST_OF_A_RARE_OPERATOR]
            continue
        if not is_everyday:
            survey = [each for each in survey if _dtype(each) in (*_USUAL_DTYPES, _dtype(given[0]))]
        tried = {_dtype(each) for each in first + survey}
        further = [each for each in details if each.dynamic is Dynamic.BATCH][:1]
        if is_direct(name):
            further += _with_more_constants(first + survey)
        if is_direct(name) and is_everyday:
            further += {_dtype(each): each for each in reversed(details) if _dtype(each) not in tried}.values()
            further += _in_other_dtypes(first + survey + further)
            further += [each for each in details if each.arguments.get("dtype") in _RESULT_DTYPES]
            further += [*_other_data(given[0]), *_along_the_last(first + survey)]
            further += _with_dynamic_sizes(first + survey) if Dynamic.EVERY_SIZE in dynamic else ()
        rest = [each for each in details if _dtype(each) in tried and each.dynamic is not Dynamic.EVERY_SIZE]
        most = 0 if name in samples.twins else _MOST_DETAILS if is_everyday else _MOST_DETAILS_OF_OTHERS
        found[name] = first + survey + [replace(each, round=Round.SURVEY) for each in further] + rest[:most]
    return SampleSet({name: each for name, each in found.items() if each}, samples.twins)


def _is_everyday(name: str, samples: list[Sample]) -> bool:
    overload = operators.find(name)
    is_core = overload is not None and torch.Tag.core in overload.tags
    return is_core or bool(_EVERYDAY.match(name)) or any(each.ours and not each.has_channels_last for each in samples)


def _with_weights(samples: list[Sample]) -> list[Sample]:
    """A layer's weights are constants, as in nearly every model. The one sample that had constants now has none."""

    def flipped(sample: Sample) -> Sample:
        weights = tuple(name for name, value in sample.arguments.items() if name in _CONSTANT and _tensors(value))
        is_layer = bool(weights) and any(_tensors(v) for name, v in sample.arguments.items() if name not in weights)
        if not is_layer:
            return replace(sample, round=Round.SURVEY) if sample.constant else sample
        return (
            replace(sample, round=Round.SURVEY, constant=()) if sample.constant else replace(sample, constant=weights)
        )

    return [flipped(each) for each in samples]


def _other_data(first: Sample) -> Iterator[Sample]:
    """The shared samples vary the first tensor's dtype, which in `where` is that of the mask."""
    overload = operators.find(first.operator)
    data = [name for name, value in first.arguments.items() if any(t.is_floating_point() for t in _tensors(value))]
    for dtype in DTYPES if overload and data and _dtype(first) in (torch.bool, torch.int64) else ():
        arguments = {**first.arguments, **{name: cast_to(first.arguments[name], dtype) for name in data}}
        if attempt(overload, arguments):
            yield replace(first, arguments=arguments)


def _in_other_dtypes(samples: list[Sample]) -> list[Sample]:
    """So that every usual dtype is taken and given. With whole numbers as arguments, a call may give another."""
    overload = operators.find(samples[0].operator) if samples else None
    if overload is None:
        return []

    def dtypes_of(sample: Sample) -> object:
        valid = attempt(overload, sample.arguments)
        return valid and (_dtype(sample), *(each.dtype for each in tensors(valid.call.results)))

    def cast(sample: Sample, dtype: torch.dtype) -> Sample:
        data = (
            name for name, value in sample.arguments.items() if any(t.dtype == _dtype(sample) for t in _tensors(value))
        )
        return replace(sample, arguments={**sample.arguments, **{n: cast_to(sample.arguments[n], dtype) for n in data}})

    known = {None, *map(dtypes_of, samples)}
    whole_numbers = (each for each in samples if any(type(value) is int for value in each.arguments.values()))
    others: dict[object, Sample] = {}
    for sample, dtype in itertools.product([samples[0], *itertools.islice(whole_numbers, 2)], DTYPES):
        others.setdefault(dtypes_of(cast(sample, dtype)), cast(sample, dtype))
    return [each for key, each in others.items() if key not in known]


def _with_dynamic_sizes(samples: list[Sample]) -> list[Sample]:
    """For each way to give its sizes and mode, as `interpolate` takes a size or a scale."""
    ways: dict[object, Sample] = {}
    for sample in (each for each in samples if each.ours and each.dynamic is Dynamic.NOTHING):
        given = tuple(name for name, value in sample.arguments.items() if value is not None)
        ways.setdefault((given, *(each for each in sample.arguments.values() if isinstance(each, str))), sample)
    kinds = (Dynamic.BATCH, Dynamic.EVERY_SIZE, Dynamic.SIZE_ARGUMENTS)
    is_layer = any(each.constant for each in samples)  # its weights fix its sizes
    return [replace(each, dynamic=kind) for each in ways.values() for kind in (kinds[:1] if is_layer else kinds)]


def _along_the_last(samples: list[Sample]) -> list[Sample]:
    """Models write `dim=-1` all the time. PyTorch's tests have it mostly beside scalars, which may fail."""
    for sample in samples:
        overload, arguments = operators.find(sample.operator), {**sample.arguments, "dim": -1}
        is_plain = type(sample.arguments.get("dim")) is int and all(each.dim() for each in _tensors(arguments))
        if overload and is_plain and attempt(overload, arguments):
            return [replace(sample, arguments=arguments)]
    return []


def _with_more_constants(samples: list[Sample]) -> Iterator[Sample]:
    """What a model dequantizes is often a weight, and a recurrent layer's first state is most often zeros."""
    for sample in samples:
        name = "input" if "dequantize" in sample.operator else "hx"
        if name in sample.arguments and sample.dynamic is Dynamic.NOTHING:
            yield replace(sample, constant=(*sample.constant, name))


def _tensors(value: object) -> list[torch.Tensor]:
    return [each for each in pytree.tree_leaves(value) if isinstance(each, torch.Tensor)]


def _dtype(sample: Sample) -> torch.dtype | None:
    """Of its first tensor, or else of the one that it makes."""
    return next((each.dtype for each in _tensors(dict(sample.arguments))), sample.arguments.get("dtype"))
