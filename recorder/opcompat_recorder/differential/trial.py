"""Takes one program through a backend's stages, and tells the backend's failures from our own."""

import contextlib
import signal
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NoReturn

from opcompat_recorder.differential.forking import Send, forked

Answer = dict[str, Any]
"""A `verdict`: runs, fallsBack, blocked or unknown. The last two have the `stage` that failed and its `error`."""

_CRASHES = (signal.SIGABRT, signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGTRAP)
_FAULTS_OF_THE_MACHINE = (MemoryError, ModuleNotFoundError, OSError)
_LONGEST_ERROR = 600


class NoAnswerError(Exception):
    """Our code or the machine failed, which says nothing of the backend."""


class _TrialEnded(BaseException):
    pass


class Trial:
    """Keeps the parent process told of the answer so far, and of the stage that a crash would belong to."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._answer: Answer = {"verdict": "runs"}
        self._report()

    def note(self, **facts: Any) -> None:
        self._answer |= facts
        self._report()

    def end(self, verdict: str, stage: str, error: str) -> NoReturn:
        self._answer = {"verdict": verdict, "stage": stage, "error": _one_line(error)}
        self._report()
        raise _TrialEnded

    @contextlib.contextmanager
    def stage(self, name: str, on_failure: str = "blocked") -> Iterator[None]:
        """Only a failure inside such a block is an answer, so put nothing in it but calls of the backend."""
        self._report({"verdict": on_failure, "stage": name})
        try:
            yield
        except Exception as error:
            cause: BaseException = error
            while cause.__cause__:
                cause = cause.__cause__
            if isinstance(cause, _FAULTS_OF_THE_MACHINE) or _is_raised_by_the_recorder(cause):
                raise
            self.end(on_failure, name, f"{type(cause).__name__}: {cause}")
        self._report()

    def _report(self, on_crash: Answer | None = None) -> None:
        self._send({"answer": self._answer, "onCrash": on_crash})


def attempt(steps: Callable[[Trial], None], seconds: int = 600) -> Answer:
    """Runs the steps in a process of their own, since runtimes abort."""

    def child(send: Send) -> None:
        with contextlib.suppress(_TrialEnded):
            steps(Trial(send))

    ended = forked(child, seconds)
    if ended.status == 0:
        return ended.message["answer"]
    on_crash = ended.message and ended.message["onCrash"]
    if on_crash and -ended.status in _CRASHES:
        last_lines = " ".join(ended.log.splitlines()[-2:])
        return on_crash | {"error": _one_line(f"died of {signal.Signals(-ended.status).name}: {last_lines}")}
    if on_crash and -ended.status == signal.SIGALRM:
        return on_crash | {"verdict": "unknown", "error": f"no answer in {seconds} seconds"}
    raise NoAnswerError(f"the process ended with status {ended.status}\n{ended.log[-3000:]}")


def _is_raised_by_the_recorder(error: BaseException) -> bool:
    """Some backends are reached through the recorder's adapters, which can have bugs of their own.

    This package does not count: a runtime written in C++ has no frame, so its errors seem to come from its caller.
    """
    frames, package = traceback.extract_tb(error.__traceback__), Path(__file__).parent
    folders = Path(frames[-1].filename).parents if frames else ()
    return package.parent in folders and package not in folders


def _one_line(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_ERROR]
