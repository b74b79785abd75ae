"""Asks a real tool chain about each program of a folder that it has not answered yet."""

import io
import os
import sys
import time
from functools import partial
from importlib.metadata import version
from pathlib import Path

import torch
from torch.export import ExportedProgram

from opcompat_recorder.differential.folder import answers_in, keep, programs_in
from opcompat_recorder.differential.forking import freeze_heap
from opcompat_recorder.differential.inputs import Inputs, at_second_size
from opcompat_recorder.differential.judges import JUDGES, Judge, import_libraries
from opcompat_recorder.differential.trial import NoAnswerError, Trial, attempt


def answer(name: str, folder: Path) -> bool:
    """Whether every program now has an answer."""
    judge, known = JUDGES[name], answers_in(folder, name)
    versions = {package: version(package) for package in ("torch", *judge.packages)}
    if other := next((each["versions"] for each in known.values() if each["versions"] != versions), None):
        sys.exit(f"{folder} has answers of {other}, and this is {versions}. Copy its .pt2 files to another folder.")
    waiting = [program for program in programs_in(folder) if program not in known]
    if waiting:
        _warm_up(judge)
    is_complete = True
    for program in waiting:
        start = time.monotonic()
        try:
            found = attempt(partial(_steps, judge, program))
        except NoAnswerError as error:
            print(f"{program.stem}: no answer, as {error}", file=sys.stderr, flush=True)
            is_complete = False
            continue
        keep(program, name, found | {"versions": versions})
        words = (found["verdict"], found.get("stage", ""), found.get("error", "")[:140])
        print(f"{program.stem} ({time.monotonic() - start:.1f} s):", *words, flush=True)
    return is_complete


def _warm_up(judge: Judge) -> None:
    """Does once what each process would do again. It starts no runtime, because a fork loses a runtime's threads."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import_libraries(judge)
    saved = io.BytesIO()
    torch.export.save(torch.export.export(torch.nn.Linear(2, 2), (torch.ones(1, 2),)), saved)
    saved.seek(0)
    judge.steps(Trial(lambda message: None), torch.export.load(saved), ())
    # Each decomposition looks up all of PyTorch's operators again, in a quarter of its time. They are known by now.
    vars(torch._export.utils)["_materialize_cpp_cia_ops"] = lambda: None
    freeze_heap()


def _steps(judge: Judge, file: Path, trial: Trial) -> None:
    with trial.stage("read", on_failure="unknown"):
        program = torch.export.load(file)
    if error := _pytorch_error(program, program.example_inputs):
        trial.end("unknown", "pytorch", error)
    runs = [("run", program.example_inputs)]
    if (second := at_second_size(program)) and not _pytorch_error(program, second):
        runs.append(("resize", second))
    judge.steps(trial, program, runs)


def _pytorch_error(program: ExportedProgram, inputs: Inputs) -> str | None:
    """Runs in yet another process, so that the backend gets the caches and inputs as they were saved."""

    def steps(trial: Trial) -> None:
        with trial.stage("pytorch"):
            program.module()(*inputs[0], **inputs[1])

    return attempt(steps).get("error")
