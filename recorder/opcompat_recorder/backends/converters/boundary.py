"""What a converter refuses in a program's inputs, weights and outputs, each found with one small program."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.export import Dim, ExportedProgram

from opcompat_recorder.backends.converters.toolchain import Toolchain
from opcompat_recorder.conditions import literal
from opcompat_recorder.samples.variants import DTYPES
from opcompat_recorder.stages import Json
from opcompat_recorder.whole_programs import Counter, Program

PASS_THE_STATE = "Take the state as an argument of forward and return its new value, for the caller to pass in again."
_ADVICE_ON_DTYPES = {
    "input": "Take a float32 or int32 tensor, and cast it in the app.",
    "weight": "Keep the weights in float32, as with model.float().",
    "output": "Return a float32 or int32 tensor.",
}


@dataclass(frozen=True)
class _Trial:
    export: Callable[[], ExportedProgram]
    role: str
    when: str
    what: str
    advice: str

    def as_json(self, title: str) -> Json:
        reason = f"{title} refuses a program with {self.what}."
        return {"name": "boundary", "values": [self.role], "when": self.when, "reason": reason, "advice": self.advice}


class _Weighted(torch.nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.weight = torch.nn.Buffer(weight)

    def forward(self, x: Tensor) -> Tensor:
        return x + _as_float(self.weight)


def checks(toolchain: Toolchain, title: str) -> list[Json]:
    """The settings of the analyzer's check `boundary`, once for each thing that the converter refuses."""
    trials = [*(_of_dtype(role, dtype) for role in _ADVICE_ON_DTYPES for dtype in DTYPES), *_OTHERS]
    stops = toolchain.stops_of([each.export for each in trials])
    return [each.as_json(title) for each, stop in zip(trials, stops, strict=True) if stop]


def _of_dtype(role: str, dtype: torch.dtype) -> _Trial:
    name = str(dtype).removeprefix("torch.")
    when, kind = ("complex(self)", "complex") if dtype.is_complex else (f"dtype(self) == {literal(name)}", name)
    return _Trial(partial(_with_dtype, role, dtype), role, when, f"{kind} {role}s", _ADVICE_ON_DTYPES[role])


def _with_dtype(role: str, dtype: torch.dtype) -> ExportedProgram:
    varied = torch.arange(6.0).view(2, 3)
    if role == "input":
        return _export(_as_float, varied.to(dtype))
    if role == "weight":
        return torch.export.export(_Weighted(varied.to(dtype, copy=True)), (varied,))
    return _export(lambda x: torch.complex(x, x) if dtype.is_complex else x.cos().to(dtype), varied)


def _as_float(x: Tensor) -> Tensor:
    return (x.abs() if x.is_complex() else x.float()).cos()


def _export(code: Callable[[Any], Any], x: Any, sizes: Any = None) -> ExportedProgram:
    return torch.export.export(Program(code), (x,), dynamic_shapes=sizes and (sizes,), strict=False)


_OTHERS = (
    _Trial(
        lambda: _export(torch.cos, torch.ones(2, 3, 4, 5).contiguous(memory_format=torch.channels_last)),
        "input",
        "reordered",
        "an input that is channels-last or transposed",
        "Export with an example input that is contiguous.",
    ),
    _Trial(
        lambda: _export(torch.cos, torch.ones(6, 3), {0: 2 * Dim("half", max=8)}),
        "input",
        "derived",
        "an input whose size is an expression, such as 2*height",
        "Give that dimension a torch.export.Dim of its own, or a static size.",
    ),
    _Trial(
        lambda: _export(lambda x: x.add_(1).cos(), torch.ones(2, 3)),
        "input",
        "written",
        "an input that it changes in place",
        "Clone the input first, or keep the state in a buffer.",
    ),
    _Trial(
        lambda: _export(lambda pair: pair[0] * pair[1], (torch.ones(2, 3), 2)),
        "input",
        "kind(self) != 'tensor'",
        "an input that is not a tensor",
        "Leave it out of the example inputs, or fix its value in a wrapper module.",
    ),
    _Trial(
        lambda: torch.export.export(Counter(in_buffer=True), (torch.ones(2, 3, 16),)),
        "weight",
        "written",
        "a buffer that it updates",
        PASS_THE_STATE,
    ),
)


def lost_state(reason: str, advice: str = PASS_THE_STATE) -> Json:
    """The check that warns of a buffer that the program updates."""
    return {"name": "updated-buffers", "reason": reason, "advice": advice}
