"""Which of the shared samples are worth ExecuTorch's time, and in what form."""

from dataclasses import replace

import torch
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.samples.sample import Dynamic, Round, Sample, SampleSet

_DETAILS_OF_A_KERNEL = 12
_DETAILS_OF_OTHERS = 2
_FURTHER_DTYPES = {torch.bfloat16, torch.int32, torch.int8, torch.int16}


def chosen(samples: SampleSet, with_kernel: frozenset[str]) -> SampleSet:
    """Programs for inference hold no backward operators."""
    wanted = {name: each for name, each in samples.samples.items() if "backward" not in name}
    return SampleSet({name: _thinned(_with_weights(each), name in with_kernel) for name, each in wanted.items()}, samples.twins)


def _with_weights(samples: list[Sample]) -> list[Sample]:
    """XNNPACK takes a layer only if its weights are constant, as they are in nearly every model. One sample has none."""
    weights = next((each.constant for each in samples if each.constant), ())

    def flipped(sample: Sample) -> Sample:
        present = tuple(name for name in sample.arguments if name in weights or name == "bias")
        return replace(sample, constant=() if sample.constant else present)

    return [flipped(each) for each in samples] if weights else samples


def _thinned(samples: list[Sample], has_kernel: bool) -> list[Sample]:
    """Kernels and layers check their arguments most. Dynamic sizes seldom matter, as memory is planned for the largest."""
    checks_most = has_kernel or any(each.constant for each in samples)
    details = [each for each in samples if each.round is Round.DETAIL and each.dynamic is Dynamic.NOTHING]
    by_dtype = [each for each in details if _first_dtype(each) in _FURTHER_DTYPES]
    by_shape = [each for each in details if _first_dtype(each) not in _FURTHER_DTYPES]
    dtypes = (torch.bfloat16, torch.int32, torch.int8) if checks_most else (torch.int32,)
    kept = [each for each in by_dtype if _first_dtype(each) in dtypes]
    kept += by_shape[: _DETAILS_OF_A_KERNEL if checks_most else _DETAILS_OF_OTHERS]
    overload = operators.find(samples[0].operator)
    is_pointwise = overload is not None and torch.Tag.pointwise in overload.tags
    survey = [each for each in samples if each.round is not Round.DETAIL]
    survey = [each for each in survey if each.dynamic is Dynamic.NOTHING or not is_pointwise]
    return [each for each in survey if checks_most or each.round is Round.FIRST or _first_dtype(each) != torch.uint8] + kept


def _first_dtype(sample: Sample) -> torch.dtype | None:
    return next((each.dtype for each in pytree.tree_leaves(dict(sample.arguments)) if isinstance(each, torch.Tensor)), None)
