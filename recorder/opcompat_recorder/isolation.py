"""Runs code in a forked process, because some kernels crash on arguments that they should refuse."""

import os
import pickle
import signal
from collections.abc import Callable, Sequence
from typing import TypeVar

S = TypeVar("S")
T = TypeVar("T")
_MOST_AT_ONCE = 40
_MOST_SECONDS = 300


def isolated(code: Callable[[], T]) -> T | None:
    """The code's result, or None if the process died."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        status = 1
        signal.alarm(_MOST_SECONDS)  # spoilt memory may also make it hang
        try:
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(code(), pipe)
            status = 0
        finally:
            os._exit(status)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    result: T | None = pickle.loads(answer) if os.waitpid(child, 0)[1] == 0 else None
    return result


def isolated_each(code: Callable[[S], list[T]], items: Sequence[S]) -> list[T]:
    """The results for all items but those on which the process dies. Forking is slow, so many share a process."""
    if len(items) <= _MOST_AT_ONCE:
        found = isolated(lambda: [each for item in items for each in code(item)]) if items else []
        if found is not None or len(items) == 1:
            return found or []
    return isolated_each(code, items[: len(items) // 2]) + isolated_each(code, items[len(items) // 2 :])
