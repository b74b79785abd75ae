"""Calls that a converter treats otherwise together than alone. Each claim is tried on a small program."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.export import Dim, ExportedProgram

from opcompat_recorder.backends.converters.toolchain import Stop, Toolchain
from opcompat_recorder.stages import Json, Limit, present
from opcompat_recorder.whole_programs import Program

quantized = torch.ops.quantized_decomposed
QUANTIZE = ("quantized_decomposed.quantize_per_tensor.default",)
DEQUANTIZE = ("quantized_decomposed.dequantize_per_tensor.default",)
INT8 = (-128, 127, torch.int8)


@dataclass(frozen=True)
class Combination:
    match: Json
    code: Callable[[Tensor], Any]
    """A forward function that makes the calls."""
    shape: tuple[int, ...]
    dynamic_batch: bool = False


def call(operators: Sequence[str], when: str = "", reader: Json | None = None, **operands: Json) -> Json:
    """One call of a pattern. `self_` stands for the argument `self`."""
    by_name = {name.rstrip("_"): each for name, each in operands.items()}
    return present({"operators": list(operators), "when": when, "operands": by_name, "reader": reader})


def taken(toolchain: Toolchain, combinations: Iterable[Combination]) -> list[Json]:
    """The patterns that pass, whatever the converter says of their calls alone."""
    return [{"match": each.match} for each, stop in _tried(toolchain, combinations) if not stop]


def refused(
    toolchain: Toolchain, combinations: Iterable[Combination], detail: str, sure: bool = True
) -> dict[str, list[Json]]:
    """The patterns that fail, by stage. They are not `sure` to if that also takes something that no pattern can ask."""
    found: dict[str, list[Json]] = {stage: [] for stage in toolchain.kinds}
    for each, stop in _tried(toolchain, combinations):
        if stop:
            found[stop.stage].append({"match": each.match, "refuses": Limit(stop, sure=sure, detail=detail).as_json()})
    return found


def rounded(x: Tensor) -> Tensor:
    """As PT2E quantizes an activation."""
    return quantized.dequantize_per_tensor(quantized.quantize_per_tensor(x, 0.1, 0, *INT8), 0.1, 0, *INT8)


def _tried(toolchain: Toolchain, combinations: Iterable[Combination]) -> Iterable[tuple[Combination, Stop | None]]:
    found = list(combinations)
    return zip(found, toolchain.stops_of([partial(_from_a_file, each) for each in found]), strict=True)


def _from_a_file(combination: Combination) -> ExportedProgram:
    saved = io.BytesIO()
    sizes = ({0: Dim.DYNAMIC},) if combination.dynamic_batch else None
    program = torch.export.export(Program(combination.code), (torch.rand(combination.shape),), dynamic_shapes=sizes)
    torch.export.save(program, saved)
    saved.seek(0)
    return torch.export.load(saved)
