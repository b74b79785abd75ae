"""Saves an ExportedProgram without its weights. This is the one module that imports PyTorch."""

import copy
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import torch


def save_weightless(program: torch.export.ExportedProgram, file: Path) -> None:
    """Writes an archive with the program's own graph, which records the dtype and shape of every weight.

    PyTorch wants a tensor for each weight, so each gets a stand-in of one element. Tied weights share theirs, and so
    stay tied. The program is not changed, and no weight is read or copied from its device.
    """
    stand_ins: dict[Hashable, torch.Tensor] = {}

    def stand_in(weight: Any) -> Any:
        if not isinstance(weight, torch.Tensor):
            return weight
        tensor = stand_ins.setdefault(_identity(weight), torch.zeros(1, device="cpu"))
        return torch.nn.Parameter(tensor) if isinstance(weight, torch.nn.Parameter) else tensor

    weightless = copy.copy(program)
    weightless._state_dict = {name: stand_in(weight) for name, weight in program.state_dict.items()}
    weightless._constants = {name: stand_in(constant) for name, constant in program.constants.items()}
    weightless._example_inputs = None
    torch.export.save(weightless, file)


def _identity(weight: torch.Tensor) -> Hashable:
    """A key that is equal for tied weights, which are the same view of the same memory."""
    has_memory = type(weight.data) is torch.Tensor and weight.layout == torch.strided and not weight.is_meta
    if not has_memory:
        return id(weight)
    return weight.device, weight.data_ptr(), weight.dtype, weight.shape, weight.stride()
