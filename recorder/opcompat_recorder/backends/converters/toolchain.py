"""A converter's real code: the calls that its users make, and how to read its errors."""

import contextlib
import re
import signal
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from typing import Any

import torch
from torch.export import ExportedProgram

from opcompat_recorder.backends.converters.excerpt import Excerpt
from opcompat_recorder.differential.forking import Send, forked
from opcompat_recorder.observing.errors import RecorderError, of_the_backend
from opcompat_recorder.probing.probes import Probe
from opcompat_recorder.stages import Refusal
from opcompat_recorder.whole_programs import Program

Enter = Callable[[str], contextlib.AbstractContextManager[Any]]
"""Given a stage's name. What fails inside the block is that stage's failure."""
Run = Callable[[Sequence[torch.Tensor]], list[torch.Tensor]]
Attempt = Callable[[Enter], object]

_MOST_CPU_SECONDS = 30
_MOST_SECONDS = 600


@dataclass(frozen=True, order=True)
class Stop(Refusal):
    stage: str = ""


UNANSWERED = Stop("unrecorded")
"""The question could not be put, which says nothing of the backend."""


class Toolchain(ABC):
    kinds: dict[str, str]
    """The stages after the decomposition, in order, each with the kind of finding that an error in it is."""
    inner_dtypes: frozenset[torch.dtype] = frozenset()
    """Those that it treats otherwise in a program's inputs and outputs than between two calls."""

    @abstractmethod
    def decompose(self, program: ExportedProgram) -> ExportedProgram:
        """The graph whose calls it converts one by one."""

    @abstractmethod
    def take(self, program: ExportedProgram, inputs: tuple[Any, Any], enter: Enter) -> Run | None:
        """Takes a saved program through every stage, as a user would. The inputs are arguments and keywords.

        Gives what runs the converted model on other inputs of the same sizes, or None if that cannot run here."""

    def take_excerpt(self, excerpt: Excerpt, enter: Enter) -> None:
        """As `take`, for calls that are decomposed already."""
        self.take(excerpt.program, (excerpt.inputs, {}), enter)

    def warm_up(self) -> None:
        """Does once what each forked process would do again. It starts no runtime, whose threads a fork would lose."""

        def enter(stage: str) -> contextlib.AbstractContextManager[None]:
            if stage not in ("decompose", "convert"):
                raise _StoppedError(UNANSWERED)
            return contextlib.nullcontext()

        # LiteRT lowers most other operators through JAX, which starts threads too.
        program = torch.export.export(Program(lambda x: x + x), (torch.ones(2, 3),))
        with contextlib.suppress(_StoppedError):
            self.take(program, program.example_inputs, enter)

    def ask(self, probes: Sequence[Probe]) -> list[Stop | None]:
        return self.attempts([self.attempt_at([each]) for each in probes])

    def attempt_at(self, probes: Sequence[Probe]) -> Attempt:
        return lambda enter: self.take_excerpt(Excerpt(probes, self.inner_dtypes), enter)

    def stops_of(self, exports: Sequence[Callable[[], ExportedProgram]]) -> list[Stop | None]:
        """What stops each of some whole programs."""

        def attempt(export: Callable[[], ExportedProgram], enter: Enter) -> None:
            program = export()
            self.take(program, program.example_inputs, enter)

        stops = self.attempts([partial(attempt, each) for each in exports])
        if unanswered := next((each for each in stops if each and not each.stage), None):
            raise RecorderError(f"a program of the recorder's own is faulty: {unanswered.reason}")
        return stops

    def read(self, stage: str, error: Exception) -> Stop:
        """What an error in a stage means."""
        return Stop(self.kinds.get(stage, "lowering-fails"), of_the_backend(error), stage)

    def attempts(self, attempts: Sequence[Attempt]) -> list[Stop | None]:
        """They share a forked process, until one of them kills it."""
        found: list[Stop | None] = []
        while len(found) < len(attempts):
            ended = forked(partial(self._in_turn, attempts[len(found) :]), _MOST_SECONDS)
            if ended.status > 0 or ended.status in (-signal.SIGALRM, -signal.SIGKILL):
                raise RecorderError(f"the process that asks ended with status {ended.status}\n{ended.log[-3000:]}")
            stops, stage = ended.message
            found += [Stop(*each) if each else None for each in stops]
            if ended.status and not stops:  # otherwise an earlier one may have spoilt the memory, so it is tried again
                name = signal.Signals(-ended.status).name
                what = "an endless loop" if name == "SIGPROF" else f"{name}, which ends the process"
                found.append(Stop(self.kinds.get(stage, "lowering-fails"), what, stage) if stage else UNANSWERED)
        return found

    def _in_turn(self, attempts: Sequence[Attempt], send: Send) -> None:
        stops: list[tuple[str, str, str] | None] = []

        @contextlib.contextmanager
        def enter(stage: str) -> Iterator[None]:
            send((stops, stage))
            try:
                yield
            except Exception as error:
                raise _StoppedError(self.read(stage, error)) from None
            send((stops, ""))

        for attempt in attempts:
            send((stops, ""))
            signal.setitimer(signal.ITIMER_PROF, _MOST_CPU_SECONDS)
            try:
                attempt(enter)
                stops.append(None)
            except _StoppedError as error:
                stops.append((error.stop.kind, error.stop.reason, error.stop.stage))
            except Exception as error:
                stops.append((UNANSWERED.kind, "".join(traceback.format_exception(error, limit=-2)), ""))
        send((stops, ""))


@cache
def named(backend: str) -> Toolchain:
    """It is imported only now, as no environment has them all."""
    module = import_module(f"{__package__}.{backend}.toolchain")
    return next(each() for each in Toolchain.__subclasses__() if each.__module__ == module.__name__)


class _StoppedError(Exception):
    def __init__(self, stop: Stop) -> None:
        self.stop = stop


def whole_text(error: BaseException) -> str:
    """Of an error and its causes, on one line."""
    cause = f" {whole_text(error.__cause__)}" if error.__cause__ else ""
    return re.sub(r"\s+", " ", str(error)) + cause
