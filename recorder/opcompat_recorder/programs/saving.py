"""Saves exported programs so that they can be committed: small, and free of local paths."""

import re
import tempfile
import zipfile
from pathlib import Path
from typing import TypeVar

import torch
from torch.export import ExportedProgram

REPOSITORY = Path(__file__).resolve().parents[3]

_FRAME = re.compile(r'File "([^"]*)"')
_Module = TypeVar("_Module", bound=torch.nn.Module)


def zeroed(model: _Module) -> _Module:
    """Zeroes the parameters, which lets them deflate a thousandfold, and leaves training mode."""
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.zero_()
    return model.eval()


def with_portable_frames(program: ExportedProgram) -> ExportedProgram:
    for module in program.graph_module.modules():
        if isinstance(module, torch.fx.GraphModule):
            for node in module.graph.nodes:
                if trace := node.meta.get("stack_trace"):
                    node.meta["stack_trace"] = _FRAME.sub(_portable_frame, trace)
    return program


def save(program: ExportedProgram, path: Path) -> None:
    """Writes the archive as PyTorch lays it out."""
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.export.save(with_portable_frames(program), str(path))


def save_deflated(program: ExportedProgram, path: Path) -> None:
    """Writes the same entries deflated."""
    with tempfile.TemporaryDirectory() as folder:
        stored = Path(folder, path.name)
        save(program, stored)
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(stored) as source, zipfile.ZipFile(path, "w") as target:
            for name in source.namelist():
                # A bare ZipInfo has a fixed date, where writestr would take the clock's.
                target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)


def _portable_frame(frame: re.Match[str]) -> str:
    file = Path(frame[1])
    if "site-packages" in file.parts:
        file = Path(*file.parts[file.parts.index("site-packages") :])
    elif file.is_relative_to(REPOSITORY):
        file = file.relative_to(REPOSITORY)
    elif file.is_absolute():
        file = Path(file.name)
    return f'File "{file.as_posix()}"'
