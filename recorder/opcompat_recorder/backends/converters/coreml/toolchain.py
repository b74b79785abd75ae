"""The calls of coremltools."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from unittest import mock

import coremltools
import torch
from torch.export import ExportedProgram

from opcompat_recorder.backends.converters.excerpt import Excerpt
from opcompat_recorder.backends.converters.toolchain import Enter, Stop, Toolchain, whole_text
from opcompat_recorder.observing.errors import tidied
from opcompat_recorder.probing.memory import Memory, in_halves
from opcompat_recorder.probing.probes import Probe

NEWEST = 18
OLDER = {"ios17": 17, "ios16": 16}
"""The older versions of iOS. Each has a stage, which meets the calls that the newer ones take."""

_WORDINESS = (
    # The names of a probe's nodes, and the dtype of the one call whose error stands for a rule.
    (r'Op "[^"]*" \(op_type: (\w+)\)', r"\1:"),
    (r'="[^"]*"|, named \w+| but got .*|Layer ".*|<coremltools\S* object at \w+>', ""),
    (r"node \w+ \((\w[\w.]*)\)", r"\1"),
    (r"expects tensor or scalar of dtype from type domain", "expects one of"),
)
_WITHOUT_PASSES = {"convert_to": "milinternal", "pass_pipeline": coremltools.PassPipeline.EMPTY}


class CoreMlToolchain(Toolchain):
    kinds = dict.fromkeys(("convert", *OLDER), "converter-fails")
    inner_dtypes = frozenset({torch.bool, torch.uint8, torch.int8, torch.int16, torch.complex64, torch.complex128})

    def __init__(self, ios: int = NEWEST) -> None:
        self._ios = ios
        self._with_passes = Memory(self._ask_together, lambda refusal: False)

    def decompose(self, program: ExportedProgram) -> ExportedProgram:
        return program.run_decompositions({})

    def take(self, program: ExportedProgram, inputs: tuple[Any, Any], enter: Enter) -> None:
        with enter("decompose"):
            decomposed = self.decompose(program)
        _convert(decomposed, self._ios, enter("convert"))

    def take_excerpt(self, excerpt: Excerpt, enter: Enter) -> None:
        _convert(excerpt.program, self._ios, enter("convert"))

    def ask(self, probes: Sequence[Probe]) -> list[Stop | None]:
        """Nearly every failure comes while a call is translated. The passes after that cost far more."""
        early = dict(zip(probes, self.attempts([partial(self._translate, each) for each in probes]), strict=True))
        late: Any = self._with_passes.answers([p for p, stop in early.items() if not stop or stop.stage in OLDER])
        return [late.get(probe) or stop for probe, stop in early.items()]

    def read(self, stage: str, error: Exception) -> Stop:
        stop, text = super().read(stage, error), whole_text(error)
        for pattern, replacement in _WORDINESS:
            text = re.sub(pattern, replacement, text)
        return replace(stop, reason=f"{type(error).__name__}: {tidied(text)}") if text else stop

    def _translate(self, probe: Probe, enter: Enter) -> None:
        program = Excerpt([probe], self.inner_dtypes).program
        for stage, ios in {"convert": NEWEST, **OLDER}.items():
            _convert(program, ios, enter(stage), **_WITHOUT_PASSES)

    def _ask_together(self, probes: Sequence[Probe]) -> list[Any]:
        stop = self.attempts([self.attempt_at(probes)])[0]
        return in_halves(self._ask_together, probes) if stop and len(probes) > 1 else [stop] * len(probes)


def _convert(program: ExportedProgram, ios: int, stage: Any, **options: Any) -> None:
    """It writes each model to a temporary folder, which only an orderly exit would remove."""
    target = coremltools.target[f"iOS{ios}"]
    with tempfile.TemporaryDirectory() as folder, mock.patch.object(tempfile, "tempdir", folder), stage:
        coremltools.convert(program, minimum_deployment_target=target, skip_model_load=True, **options)
