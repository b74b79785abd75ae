"""Compares opcompat's verdicts with a real backend's. Usage: python -m opcompat_recorder.differential BACKEND FOLDER

Exported programs and the backend's answers stay in the folder, so a rerun only asks opcompat again.
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from torch.export import ExportedProgram

from opcompat_recorder.backends import registry
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.differential import architectures, compositions
from opcompat_recorder.differential.answers import quiet, real_answer
from opcompat_recorder.observing.errors import summary_of
from opcompat_recorder.programs.saving import REPOSITORY, save_deflated

_WORST_LAST = ("runs", "fallsBack", "blocked")
_RESULTS = ("right", "uncertain", "false pass", "too mild", "false alarm")


def export(folder: Path, exporters: Iterable[tuple[str, Callable[[], ExportedProgram]]]) -> list[Path]:
    """The programs that PyTorch can export. Each of the others leaves a note, and is not tried again."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for name, exporter in exporters:
        path, note = folder / f"{name}.pt2", folder / f"{name}.not-exported.txt"
        if not path.exists() and not note.exists():
            try:
                with quiet():
                    save_deflated(exporter(), path.with_suffix(".partial.pt2"))
                path.with_suffix(".partial.pt2").replace(path)
            except Exception as error:
                note.write_text(summary_of(error), encoding="utf-8")
        paths.append(path)
    return [path for path in paths if path.exists()]


def result_of(said: str, real: str) -> str:
    if said in (real, "uncertain"):
        return "right" if said == real else "uncertain"
    if _WORST_LAST.index(said) > _WORST_LAST.index(real):
        return "false alarm"
    return "false pass" if said == "runs" else "too mild"


def compare(backend: Backend, paths: list[Path], command: list[str]) -> str:
    answers = {str(path): answer for path in paths if "verdict" in (answer := real_answer(backend, path))}
    profile = f"{backend.name}@{backend.version}"
    inspect = [*command, "inspect", "--format", "json", "--backend", profile, *answers]
    tally: Counter[str] = Counter()
    for program in json.loads(subprocess.run(inspect, stdout=subprocess.PIPE, check=True).stdout)["programs"]:
        ours, real = program["backends"][0], answers[program["file"]]
        # A backend that raises names no cause to compare with.
        raised = real["verdict"] == "blocked" and not real["causes"]
        named = set() if raised else {cause for finding in ours["findings"] for cause in finding["causedBy"]}
        result = result_of(ours["verdict"], real["verdict"])
        tally.update({result: 1, real["verdict"]: 1, "real": len(real["causes"]), "named": len(named)})
        tally["both"] += len(named & set(real["causes"]))
        if result != "right":
            ids = [finding["id"] for finding in ours["findings"]]
            print(f"  {result}: {program['name']}: really {real}, opcompat {ours['verdict']} {ids}")
    results = ", ".join(f"{tally[result]} {result}" for result in _RESULTS)
    causes = f"{tally['both']} of {tally['real']} real causes named, {tally['named'] - tally['both']} named wrongly"
    return f"of {len(answers)} ({tally['runs']} really run): {results}; {causes}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", choices=registry.NAMES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--compositions", type=int, default=300, help="how many to generate (default: 300)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth architecture; 0 for none")
    parser.add_argument("--also", type=Path, metavar="FOLDER", help="further .pt2 files; answers are kept beside them")
    parser.add_argument("--cli", default=f"java -jar {shlex.quote(str(REPOSITORY / 'cli/target/opcompat.jar'))}")
    options = parser.parse_args()
    backend = registry.load(options.backend)
    groups = {
        "compositions": list(compositions.exporters(options.compositions, options.seed)),
        "architectures": list(architectures.exporters())[:: options.every] if options.every else [],
    }
    if options.also:
        paths = sorted(options.also.glob("*.pt2"))
        print(
            f"{backend.name}@{backend.version} on {options.also}: {compare(backend, paths, shlex.split(options.cli))}"
        )
    for group, exporters in groups.items():
        if paths := export(options.folder, exporters):
            print(f"{backend.name}@{backend.version} on {group}: {compare(backend, paths, shlex.split(options.cli))}")
            sys.stdout.flush()


if __name__ == "__main__":
    main()
