"""The section that times a build with `opcompat:report` against one that does nothing."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from opcompat_recorder.benchmark.bench import REPOSITORY, RESNET18, Bench
from opcompat_recorder.benchmark.processes import Job, race, run
from opcompat_recorder.benchmark.tables import Table, at_most

ADDED_SECONDS = 2.5
_PLUGIN = "opcompat-maven-plugin"
_POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>benchmark</groupId>
  <artifactId>one-model</artifactId>
  <version>1</version>
</project>
"""


def maven(bench: Bench) -> Iterator[Table]:
    project, repository = bench.scratch / "project", bench.scratch / "repository"
    (project / "src/main/models").mkdir(parents=True)
    shutil.copy(RESNET18, project / "src/main/models")
    (project / "pom.xml").write_text(_POM)
    goal = f"dev.opcompat:{_PLUGIN}:{_install(repository)}:report"

    def build(*arguments: str) -> Job:
        command = ["mvn", "--batch-mode", f"-Dmaven.repo.local={repository}", "validate", *arguments]
        return bench.into_empty(project / "target", Job(command, folder=project))

    run(build(goal))  # Downloads the plugin's libraries.
    if not (project / "target/opcompat/programs/resnet18.html").is_file():
        raise ChildProcessError("The goal wrote no page for the model.")
    goals = {"onnx": build("--offline", goal, "-Dopcompat.backends=onnx"), "All": build("--offline", goal)}
    costs = race({"empty": build("--offline")} | goals, bench.runs)
    table = Table("`opcompat:report` on resnet18", ["Backends", "Empty build", "With the goal", "Added"])
    for name in goals:
        added = costs[name].seconds - costs["empty"].seconds
        table.add(name, costs["empty"], costs[name], at_most(added, ADDED_SECONDS, "s"))
    yield table


def _install(repository: Path) -> str:
    """Copies the built plugin to a local repository that is not the user's, and gives its version."""
    version = ElementTree.parse(REPOSITORY / "pom.xml").findtext("{*}version", "")
    built = REPOSITORY / "maven-plugin/target"
    for artifact, pom in (("opcompat-parent", REPOSITORY / "pom.xml"), (_PLUGIN, built / "reduced-pom.xml")):
        folder = repository / "dev/opcompat" / artifact / version
        folder.mkdir(parents=True)
        shutil.copy(pom, folder / f"{artifact}-{version}.pom")
    shutil.copy(built / f"{_PLUGIN}-{version}.jar", repository / "dev/opcompat" / _PLUGIN / version)
    return version
