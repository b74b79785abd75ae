"""`pixel_shuffle` of a channels-last tensor, restated. Fitting finds no term for the layout of its last step."""

from collections.abc import Mapping
from typing import Any

import torch

from opcompat_recorder.backends.executorch.steps import call, is_real, let, sized
from opcompat_recorder.stages import Json
from opcompat_recorder.whole_programs import Program

_NAME = "aten.pixel_shuffle.default"
_SPLIT = "shape(output)[:2] + [upscale_factor, upscale_factor] + shape(self)[2:]"
_WOVEN = "shape(output)[:2] + [size(self, 2), upscale_factor, size(self, 3), upscale_factor]"
_LOWERING = {
    "when": "channels_last(self) and rank(self) == 4 and upscale_factor > 1",
    "steps": [
        let("working", "dtype(self)"),
        sized("y", "view", "self", _SPLIT),
        call("y", "permute.default", _WOVEN, self="y", dims="[0, 1, 4, 2, 5, 3]"),
        call("y", "clone.default", _WOVEN, self="y", memory_format="'contiguous_format'"),
        sized("y", "view", "y", "shape(output)"),
        call("y", "clone.default", "shape(output)", self="y", memory_format="'channels_last'"),
    ],
    "returns": "y",
}


def lowerings(table: Mapping[Any, Any]) -> dict[str, Json]:
    """Empty if this table of decompositions does otherwise."""
    image = torch.ones(1, 8, 3, 5).contiguous(memory_format=torch.channels_last)
    program = torch.export.export(Program(lambda x: torch.pixel_shuffle(x, 2)), (image,))
    return {_NAME: _LOWERING} if is_real(_NAME, _LOWERING, program, table) else {}
