"""Turns a backend's exception into one stable line."""

import re

_PARTICULARS = (
    (r"0x[0-9a-f]+|(?:/[\w.+-]+){2,}", ""),
    (r"\b(?:xs|[a-z_]*[a-z])_\d+\b|\b[su]\d+\b", "_"),
    (r"\s+", " "),
)
_MOST_CHARACTERS = 140


def summary_of(error: BaseException) -> str:
    """The root cause, without the paths, addresses and generated names that differ between runs."""
    while error.__cause__ is not None:
        error = error.__cause__
    line = next(iter(str(error).strip().splitlines()), "")
    for pattern, replacement in _PARTICULARS:
        line = re.sub(pattern, replacement, line)
    if len(line) > _MOST_CHARACTERS:
        line = line[:_MOST_CHARACTERS].rsplit(" ", 1)[0] + " ..."
    return f"{type(error).__name__}: {line}" if line else type(error).__name__
