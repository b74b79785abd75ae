"""What a channels-last input changes, as when a model permutes NHWC data. No sample has one."""

import contextlib
import io
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor
from torch.export import Dim, ExportedProgram
from torch.nn import functional

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.fitting.entry import FailureRule
from opcompat_recorder.observing.errors import summary_of
from opcompat_recorder.observing.observation import Failure

_INPUTS = (torch.ones(2, 4, 4, 4),)
_RESTRIDE = "aten.as_strided.default"
_GIVEN = "channels_last(inputs)"
_ASKED = "memory_format == 'channels_last'"

# Their decompositions may ask for a channels-last result, which the next call's kernel must then take.
_CALLS: list[tuple[str, Callable[[Tensor], Tensor]]] = [
    (_GIVEN, lambda x: functional.interpolate(x, size=6, mode="bicubic")),
    (_GIVEN, lambda x: functional.interpolate(x, size=6, mode="bilinear")),
    (_GIVEN, lambda x: functional.interpolate(x, size=6, mode="nearest")),
    (_GIVEN, lambda x: functional.interpolate(x, size=6, mode="nearest-exact")),
    (f"{_GIVEN} and mode == 'reflect'", lambda x: functional.pad(x, (1, 1, 1, 1), "reflect")),
    (f"{_GIVEN} and mode == 'replicate'", lambda x: functional.pad(x, (1, 1, 1, 1), "replicate")),
    (_GIVEN, lambda x: functional.pixel_shuffle(x, 2)),
    (_GIVEN, lambda x: functional.pixel_unshuffle(x, 2)),
    (_GIVEN, lambda x: functional.channel_shuffle(x, 2)),
    (_GIVEN, lambda x: functional.group_norm(x, 2)),
    (_GIVEN, lambda x: functional.instance_norm(x)),
    (_ASKED, lambda x: x.transpose(1, 2).contiguous(memory_format=torch.channels_last)),
    (_ASKED, lambda x: x.transpose(1, 2).clone(memory_format=torch.channels_last)),
    (_ASKED, lambda x: x.transpose(1, 2).to(memory_format=torch.channels_last)),
]


class _Permuted(torch.nn.Module):
    def __init__(self, call: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.call = call

    def forward(self, x: Tensor) -> Tensor:
        return self.call(x.permute(0, 3, 1, 2)).permute(0, 2, 3, 1).cos()


def rules(backend: Backend) -> list[tuple[str, FailureRule]]:
    """Each with the saved operator that it is for."""
    with contextlib.redirect_stdout(io.StringIO()):
        return [*_of_pooling(backend), *_of_results(backend)]


def _of_pooling(backend: Backend) -> Iterator[tuple[str, FailureRule]]:
    """Pooling to one pixel restores the input's strides with a further call."""
    for sizes, when in ((None, ""), (({0: Dim.DYNAMIC},), " and dynamic(self)")):
        program = _exported(lambda x: functional.adaptive_avg_pool2d(x, 1), sizes)
        try:
            refusals = backend.lower_samples(program, _INPUTS).refusals
        except Exception:
            continue
        for node, why in refusals.items():
            if operators.name_of(node.target) == _RESTRIDE:
                condition = f"channels_last(self) and max(output_size) == 1{when}"
                yield _operator_of(program), FailureRule(Failure(_RESTRIDE, why.kind, why.reason), condition)
                return


def _of_results(backend: Backend) -> Iterator[tuple[str, FailureRule]]:
    """Uncertain, as some kernels do take such a tensor."""
    for condition, call in _CALLS:
        program = _exported(call)
        operator = _operator_of(program)
        try:
            backend.lower(program, _INPUTS)
        except Exception as error:
            if "dim order" in summary_of(error).replace("_", " "):
                reason = "its result is channels-last, which most kernels refuse"
                yield operator, FailureRule(Failure(operator, "kernel-refuses", reason), condition, sure=False)


def _exported(call: Callable[[Tensor], Tensor], sizes: Any = None) -> ExportedProgram:
    return torch.export.export(_Permuted(call), _INPUTS, dynamic_shapes=sizes, strict=False)


def _operator_of(program: ExportedProgram) -> str:
    *_, call, _permute, _cos = (node for node in program.graph.nodes if node.op == "call_function")
    return operators.name_of(call.target)
