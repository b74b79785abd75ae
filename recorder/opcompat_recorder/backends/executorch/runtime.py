"""Loads and runs programs on the real runtime, in a process of its own, as its kernels abort on what they refuse."""

import contextlib
import functools
import os
import pickle
import re
import signal
import tempfile
from collections.abc import Sequence
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib

# The quantized kernels and their out variants. They link against the runtime, and their own module hides a failure.
torch.ops.load_library(next((Path(portable_lib.__file__).parents[2] / "kernels").rglob("*quantized_ops_aot_lib.*")))

# ExecuTorch 1.0 writes programs with flatc. The one on the path is a Python script, which is slow to start.
if (_FLATC := Path(portable_lib.__file__).parents[2] / "data/bin/flatc").exists():
    os.environ.setdefault("FLATC_EXECUTABLE", str(_FLATC))

_MOST_SECONDS = 120
_LOG_PREFIX = re.compile(r"^.*?\[[\w.]+:\d+\]\s*|^.*?executorch:[\w.]+:\d+\]\s*")
_CHECK = re.compile(r"^(?:In function \w+\(\), assert|Check) failed \((.*?)\):(?: |$)(.*)")
_MOST_CHARACTERS = 140


@functools.cache
def kernels() -> frozenset[str]:
    """As a program names them: `aten::add.out`."""
    return frozenset(portable_lib._get_operator_names())


class Runtime:
    def __init__(self) -> None:
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 - lives as long as the recording
        self._child: tuple[int, Connection] | None = None

    def complaint(self, program: bytes, inputs: Sequence[Any], method: str = "forward") -> str | None:
        """What the runtime says when it fails to load or run the program; None if it runs."""
        is_fresh = self._child is None
        process, pipe = self._child = self._child or self._start()
        self._log.truncate(0)
        try:
            pipe.send_bytes(pickle.dumps((program, list(inputs), method)))
            error: str | None = pipe.recv()
        except (EOFError, OSError):
            self._child = None
            pipe.close()
            ending = os.WTERMSIG(os.waitpid(process, 0)[1])
            if ending != signal.SIGABRT and not is_fresh:  # an earlier kernel may have spoilt the memory
                return self.complaint(program, inputs, method)
            error = f"the process dies with {signal.Signals(ending or signal.SIGABRT).name}"
        self._log.seek(0)
        return error and _first_complaint(self._log.read().decode(errors="replace"), error)

    def _start(self) -> tuple[int, Connection]:
        ours, theirs = Pipe()
        if (process := os.fork()) == 0:
            ours.close()
            for stream in (1, 2):
                os.dup2(self._log.fileno(), stream)
            signal.signal(signal.SIGABRT, signal.SIG_DFL)
            with contextlib.suppress(BaseException):
                _serve(theirs)
            os._exit(0)
        theirs.close()
        return process, ours


def _serve(pipe: Connection) -> None:
    portable_lib._unsafe_reset_threadpool(1)
    while True:
        program, inputs, name = pickle.loads(pipe.recv_bytes())
        signal.alarm(_MOST_SECONDS)
        try:
            method = portable_lib._load_program_from_buffer(program).load_method(name)
            method.set_inputs(inputs)
            method.execute()
        except Exception as error:
            pipe.send(str(error) or type(error).__name__)
        else:
            pipe.send(None)
        signal.alarm(0)


def _first_complaint(log: str, otherwise: str) -> str:
    lines = [
        _LOG_PREFIX.sub("", line).strip() for line in log.splitlines() if not re.search("cpuinfo|threadpool", line)
    ]
    line = next((each for each in lines if each and "InternalConsistency" not in each), otherwise)
    line = re.sub(r"^[^:]*failed[^:]*error:? 0x[0-9a-f]*:? (?=\S)|; KernelCall failed.*", "", line)
    if check := _CHECK.match(line):
        line = check[2] or f"it needs {check[1]}"
    line = " ".join(re.sub(r"0x[0-9a-f]{6,}", "", line).split()).rstrip(".")
    return line if len(line) <= _MOST_CHARACTERS else line[:_MOST_CHARACTERS].rsplit(" ", 1)[0] + " ..."
