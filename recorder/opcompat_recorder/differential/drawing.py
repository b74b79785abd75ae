"""Exports the programs of a seed into a folder. Those that are there already are kept."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from torch.export import ExportedProgram

from opcompat_recorder.backends.registry import prepare_torch
from opcompat_recorder.differential import compositions
from opcompat_recorder.differential.forking import Send, forked, freeze_heap
from opcompat_recorder.differential.recipes import Recipe, recipes
from opcompat_recorder.observing.errors import summary_of
from opcompat_recorder.programs.saving import save_deflated


def draw(folder: Path, seed: int, shipped: int, composed: int) -> None:
    prepare_torch()
    folder.mkdir(parents=True, exist_ok=True)
    if shipped:
        _draw_shipped(folder, seed, shipped)
    for name, export in compositions.exporters(composed, seed):
        _save(folder / f"{name}.pt2", export)


def _draw_shipped(folder: Path, seed: int, count: int) -> None:
    # Only these programs need ExecuTorch's quantizer and the model libraries.
    from opcompat_recorder.differential import treatments

    # Does once what each process would do again.
    treatments.export(Recipe("warm-up", "conv_net", ("pt2e_static_per_tensor",)))
    freeze_heap()
    for candidates in recipes(count, seed):
        for recipe in candidates:
            if _save(folder / f"{recipe.name}.pt2", partial(treatments.export, recipe)):
                break


def _save(file: Path, export: Callable[[], ExportedProgram]) -> bool:
    """Whether the file is there now. A program that PyTorch cannot export or run leaves a note instead."""
    note = file.with_suffix(".not-exported.txt")
    if file.exists() or note.exists():
        return file.exists()
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        unchecked, start = Path(scratch, file.name), time.monotonic()
        ended = forked(partial(_export_and_run, export, unchecked))
        if ended.status == 0:
            unchecked.replace(file)
        else:
            note.write_text(ended.log, encoding="utf-8")
    outcome = f"not exported: {ended.message or f'status {ended.status}'}" if ended.status else "exported"
    print(f"{file.stem} ({time.monotonic() - start:.1f} s): {outcome}", flush=True)
    return file.exists()


def _export_and_run(export: Callable[[], ExportedProgram], file: Path, send: Send) -> None:
    try:
        program = export()
        save_deflated(program, file)
        program.module()(*program.example_inputs[0])
    except Exception as error:
        send(summary_of(error))
        raise
