"""Runs code in a forked process, which may abort or hang, and which starts with everything already imported."""

import gc
import json
import os
import signal
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Send = Callable[[Any], None]


@dataclass(frozen=True)
class Exit:
    status: int
    """0 if the code returned, 1 if it raised, or minus the signal that ended it."""
    message: Any
    """The last value that the code sent, or None."""
    log: str
    """What it wrote to standard output and standard error, with the traceback if it raised."""


def freeze_heap() -> None:
    """Keeps the garbage collector of each later fork from walking, and so copying, all that is loaded by now."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 20)


def forked(code: Callable[[Send], object], seconds: int = 600) -> Exit:
    """`code` gets a function that sends a JSON value to the parent. What it sent outlasts a crash."""
    with tempfile.TemporaryFile(buffering=0) as messages, tempfile.TemporaryFile(buffering=0) as log:

        def send(message: Any) -> None:
            messages.write(json.dumps(message).encode() + b"\n")

        if (child := os.fork()) == 0:
            status = 1
            try:
                os.dup2(log.fileno(), 1)
                os.dup2(log.fileno(), 2)
                signal.alarm(seconds)
                code(send)
                status = 0
            except BaseException:
                log.write(traceback.format_exc().encode())
            finally:
                os._exit(status)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        messages.seek(0)
        log.seek(0)
        sent = messages.read().splitlines()
        return Exit(status, json.loads(sent[-1]) if sent else None, log.read().decode(errors="replace"))
