"""Measures whole processes. Needs Linux or macOS."""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

_MAXRSS_PER_MIB = 1 << 20 if sys.platform == "darwin" else 1 << 10


@dataclass(frozen=True)
class Job:
    """A command that must end with `exit_code`. `prepare` runs untimed before it; `most_runs` spares it some rounds."""

    command: Sequence[str | Path]
    folder: Path | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    prepare: Callable[[], object] = lambda: None
    most_runs: int | None = None
    exit_code: int = 0


@dataclass(frozen=True)
class Cost:
    """Wall-clock time and peak resident memory."""

    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:,.0f} MiB"


def run(job: Job) -> Cost:
    """Runs it once. A child's peak starts at its parent's, so this process must stay small: it never imports torch."""
    job.prepare()
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            job.command, cwd=job.folder, env={**os.environ, **job.environment}, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != job.exit_code:
            output.seek(0)
            command = shlex.join(map(str, job.command))
            raise ChildProcessError(f"This failed: {command}\n{output.read()[-4000:].decode(errors='replace')}")
    return Cost(seconds, usage.ru_maxrss / _MAXRSS_PER_MIB)


def race(jobs: Mapping[str, Job], runs: int) -> dict[str, Cost]:
    """The median time and the highest peak of each. They take turns, so that a busy moment falls on all alike."""
    costs: dict[str, list[Cost]] = {name: [] for name in jobs}
    for done in range(runs):
        for name, job in jobs.items():
            if job.most_runs is None or done < job.most_runs:
                costs[name].append(run(job))
    return {
        name: Cost(statistics.median(cost.seconds for cost in each), max(cost.mebibytes for cost in each))
        for name, each in costs.items()
    }
