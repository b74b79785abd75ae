"""Runs code in a forked process, because some kernels crash on arguments that they should refuse."""

import os
import pickle
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def isolated(code: Callable[[], T]) -> T | None:
    """The code's result, or None if the process died."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        status = 1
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
