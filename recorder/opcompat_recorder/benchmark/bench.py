"""What the sections share: the built project, the inputs and a scratch folder."""

import functools
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opcompat_recorder.benchmark.processes import Job, run

REPOSITORY = Path(__file__).resolve().parents[3]
JAR = REPOSITORY / "cli/target/opcompat.jar"
FLOOR_CLASSES = REPOSITORY / "it/target/test-classes"
RESNET18 = REPOSITORY / "examples/src/main/models/resnet18.pt2"
JAVA = str(Path(os.environ["JAVA_HOME"], "bin/java")) if os.environ.get("JAVA_HOME") else "java"

LAUNCHER = "Launcher"
PLAIN = "`java -jar`"
# Only the launcher is held to the targets. Plain `java -jar` is measured beside it for comparison.
WAYS = (LAUNCHER, PLAIN)


class MissingInputError(Exception):
    """A section lacks something that it measures with."""


@dataclass(frozen=True)
class Bench:
    """`judge` is a Python script and its options; the program goes between the two."""

    programs: Path
    scratch: Path
    runs: int
    torch_runs: int
    judge: Sequence[str]
    backend_yaml: Path | None
    model_list: Path | None
    pytorch_tools: Path | None

    @property
    def slow_runs(self) -> int:
        """For commands that take seconds, whose times vary less."""
        return min(self.runs, 3)

    def program(self, name: str) -> Path:
        file = self.programs / f"{name}.pt2"
        if not file.is_file():
            raise MissingInputError(f"there is no {file}. opcompat_recorder.programs.benchmarks writes it")
        return file

    def ours(self, way: str, *arguments: str | Path, heap: str | None = None) -> Job:
        jvm_options = [f"-Xmx{heap}"] if heap else []
        if way == PLAIN:
            return Job([JAVA, *jvm_options, "-jar", JAR, *arguments])
        environment = {**self._launcher.environment, "OPCOMPAT_OPTS": " ".join(jvm_options)}
        return Job([self._launcher.command[0], *arguments], environment=environment)

    def floor(self, program: Path) -> Job:
        return Job([JAVA, "-cp", f"{JAR}{os.pathsep}{FLOOR_CLASSES}", "dev.opcompat.it.StreamingFloor", program])

    def pytorch(self, program: Path) -> Job:
        script, *options = self.judge
        return Job([sys.executable, script, program, *options], most_runs=self.torch_runs)

    def into_empty(self, folder: Path, job: Job) -> Job:
        """Generators skip the files that are up to date, so each run starts with none."""

        def empty() -> None:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()

        return replace(job, prepare=empty)

    @functools.cached_property
    def _launcher(self) -> Job:
        """Installed as in the distribution, and run once so that its archive is made."""
        home = self.scratch / "opcompat"
        shutil.copytree(REPOSITORY / "cli/src/main/dist/bin", home / "bin")
        (home / "lib").mkdir()
        shutil.copy(JAR, home / "lib")
        job = Job([home / "bin/opcompat", "--version"], environment={"OPCOMPAT_CACHE": str(home / "cache")})
        print(f"The launcher's first run took {run(job).seconds:.1f} s.\n")
        return job
