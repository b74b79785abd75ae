"""Tells a backend's exception from our own, and turns it into one stable line."""

import re
import traceback
from pathlib import Path

_PARTICULARS = (
    (r"0x[0-9a-f]+|(?:/[\w.+-]+){2,}", ""),
    (r"\b(?:xs|[a-z_]*[a-z])_\d+\b|\b[su]\d+\b", "_"),
    (r"\s+", " "),
)
_MOST_CHARACTERS = 140
_OF_THE_MACHINE = (MemoryError, OSError, ImportError)
_RECORDER = Path(__file__).parents[1]


class RecorderError(BaseException):
    """No `Exception`, so that nothing on the way up takes it for a refusal."""


def summary_of(error: BaseException) -> str:
    """The root cause, without the paths, addresses and generated names that differ between runs."""
    error = _root_of(error)
    line = tidied(next(iter(str(error).strip().splitlines()), ""))
    return f"{type(error).__name__}: {line}" if line else type(error).__name__


def tidied(line: str) -> str:
    """The same for a part of an error's text."""
    for pattern, replacement in _PARTICULARS:
        line = re.sub(pattern, replacement, line)
    return line[:_MOST_CHARACTERS].rsplit(" ", 1)[0] + " ..." if len(line) > _MOST_CHARACTERS else line


def of_the_backend(error: BaseException) -> str:
    """The summary of an error that is to be recorded. One that the recorder or the machine caused raises instead."""
    root = _root_of(error)
    frames = traceback.extract_tb(root.__traceback__)
    if isinstance(root, _OF_THE_MACHINE) or (frames and Path(frames[-1].filename).is_relative_to(_RECORDER)):
        raise RecorderError(f"not the backend's doing: {summary_of(root)}") from error
    return summary_of(root)


def _root_of(error: BaseException) -> BaseException:
    while error.__cause__ is not None:
        error = error.__cause__
    return error
