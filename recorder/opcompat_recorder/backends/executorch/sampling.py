"""Which of the shared samples are worth ExecuTorch's time, and in what form."""

from collections.abc import Collection
from dataclasses import replace

import torch
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.calls import Call
from opcompat_recorder.conditions import holds
from opcompat_recorder.samples.sample import Dynamic, Round, Sample, SampleSet
from opcompat_recorder.samples.variants import WEIGHTS

_MOST_DETAILS = 16
_MOST_DETAILS_OF_OTHERS = 6
_RESHAPING = ("aten.matmul.default", "aten.linear.default", "aten.conv1d.default", "aten.stack.default")
_FURTHER_DTYPES = (torch.int32,)
_RARE_DTYPES = (torch.int8, torch.int16)
_DTYPES_OF_OTHERS = (torch.float32, torch.float16, torch.int64, torch.bool, torch.complex64)


def chosen(samples: SampleSet, with_kernel: Collection[str]) -> SampleSet:
    """Kernels, layers and what we wrote samples for get the most. Inference needs no backward operators."""
    found = {}
    for name, each in samples.samples.items():
        weighted = _with_weights(each)
        if name in with_kernel or any(each.constant or (each.ours and not each.has_channels_last) for each in weighted):
            found[name] = _of_a_kernel(weighted)
        elif "backward" not in name:
            found[name] = _of_another(weighted, name in samples.twins)
        if name in found and name not in with_kernel and name not in samples.twins:
            # A decomposition may compute with sizes, as attention does for its scale.
            every_size = (s for s in weighted if s.dynamic is Dynamic.EVERY_SIZE and s.round is Round.SURVEY)
            found[name] += [sample for sample in every_size if not _sizes_may_matter(sample)]
    return SampleSet(found, samples.twins)


def _with_weights(samples: list[Sample]) -> list[Sample]:
    """XNNPACK takes a layer only if its weights are constant, as in nearly every model. One sample has none."""
    weights = next((each.constant for each in samples if each.constant), ())

    def flipped(sample: Sample) -> Sample:
        if sample.dynamic is not Dynamic.NOTHING and set(weights).isdisjoint(WEIGHTS):
            return sample  # a constant operand would fix the others' sizes
        present = tuple(name for name in sample.arguments if name in weights or name == "bias")
        return replace(sample, constant=() if sample.constant else present)

    return [flipped(each) for each in samples] if weights else samples


def _of_a_kernel(samples: list[Sample]) -> list[Sample]:
    """The further dtypes join the survey, as a kernel may take all the others and still not these."""
    details = [each for each in samples if each.round is Round.DETAIL and each.dynamic is Dynamic.NOTHING]
    by_dtype = [replace(each, round=Round.SURVEY) for each in details if _first_dtype(each) in _FURTHER_DTYPES]
    by_shape = [each for each in details if _first_dtype(each) not in (*_FURTHER_DTYPES, *_RARE_DTYPES)]
    survey = [each for each in samples if each.round in (Round.FIRST, Round.SURVEY) and _sizes_may_matter(each)]
    batched = [each for each in samples if each.dynamic is Dynamic.BATCH and each.round is Round.DETAIL]
    return survey + by_dtype + by_shape[:_MOST_DETAILS] + batched[:1]


def _of_another(samples: list[Sample], is_twin: bool) -> list[Sample]:
    first = [each for each in samples if each.round is Round.FIRST]
    survey = [each for each in samples if each.round is Round.SURVEY and _sizes_may_matter(each)]
    usual = {*_DTYPES_OF_OTHERS, *map(_first_dtype, first)}
    details = [each for each in samples if each.round is Round.DETAIL and each.dynamic is Dynamic.NOTHING]
    wanted = [each for each in survey if _first_dtype(each) in usual][: 1 if is_twin else None]
    return first + wanted + [each for each in details if _first_dtype(each) in usual][:_MOST_DETAILS_OF_OTHERS]


def _sizes_may_matter(sample: Sample) -> bool:
    """Memory is planned for the largest sizes, so a kernel minds dynamic ones only in its other arguments."""
    overload = operators.find(sample.operator)
    if sample.dynamic is Dynamic.NOTHING or overload is None:
        return sample.dynamic is Dynamic.NOTHING
    takes_sizes = operators.size_arguments(overload) or "output_size" in sample.arguments
    reshapes = operators.viewed_argument(overload) or sample.operator in _RESHAPING
    # An operand may be a size. It takes a dynamic tensor too to tell that case from every dynamic call.
    has_operand = sample.dynamic is Dynamic.NUMBERS or "other" in sample.arguments
    return bool(reshapes or has_operand or (takes_sizes and "weight" not in sample.arguments))


def differs_in_dtype_alone(sample: Sample) -> bool:
    return sample.round is not Round.FIRST and _first_dtype(sample) not in (torch.float32, None)


def is_16_bit(sample: Sample) -> bool:
    return _first_dtype(sample) in (torch.float16, torch.bfloat16)


def is_usual(call: Call) -> bool:
    return holds("dtype(inputs) == 'float32'", call)


def _first_dtype(sample: Sample) -> torch.dtype | None:
    return next(
        (each.dtype for each in pytree.tree_leaves(dict(sample.arguments)) if isinstance(each, torch.Tensor)), None
    )
