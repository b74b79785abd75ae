"""Keeps a backend's answers on disk, so that a stopped run goes on where it was."""

import ast
import contextlib
import hashlib
import pickle
from collections.abc import Iterable, Mapping
from pathlib import Path

from opcompat_recorder.observing.observation import Observation

Answers = dict[str, Observation | None]
"""By sample key; None where `torch.export` does not save the call."""


def folder_for(work: Path, versions: Mapping[str, str], sources: Iterable[Path]) -> Path:
    """Answers hold for the versions that gave them, and for the code that asked. Comments and layout do not count."""
    code = hashlib.sha256()
    for source in sorted(sources):
        code.update(ast.dump(ast.parse(source.read_bytes())).encode())
    folder = work / "_".join([*(f"{name}-{number}" for name, number in versions.items()), code.hexdigest()[:12]])
    folder.mkdir(exist_ok=True)
    return folder


class Journal:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.answers: Answers = {}
        with file.open("a+b") as stream:
            stream.seek(0)
            whole = 0
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self.answers |= pickle.load(stream)
                    whole = stream.tell()
            stream.truncate(whole)  # a killed run may leave half a record

    def add(self, answers: Answers) -> None:
        with self._file.open("ab") as stream:
            stream.write(pickle.dumps(answers))
        self.answers |= answers
