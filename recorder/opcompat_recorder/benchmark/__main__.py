"""Usage: python -m opcompat_recorder.benchmark FOLDER [SECTION...]

Prints Markdown tables. Exits with 1 if a target is missed, and with 2 if a section could not be measured.
"""

import argparse
import os
import platform
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from opcompat_recorder.benchmark import generators, growth, maven, onnx_files, programs, sites
from opcompat_recorder.benchmark.bench import FLOOR_CLASSES, JAR, JAVA, Bench, MissingInputError

SECTIONS = {
    section.__name__: section
    for section in (
        programs.inspect,
        programs.backends,
        programs.weights,
        programs.calls,
        onnx_files.onnx,
        growth.growth,
        sites.site,
        maven.maven,
        generators.generators,
    )
}


def _absolute(path: str) -> Path:
    return Path(path).resolve()


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmark", description="Times opcompat, and holds it to its targets.")
    add = parser.add_argument
    add("folder", type=_absolute, help="what opcompat_recorder.programs.benchmarks wrote")
    add("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    add("--runs", type=int, default=5, help="of each command (default: 5)")
    add("--torch-runs", type=int, default=1, help="of PyTorch on each large program, at most --runs (default: 1)")
    add("--judge", type=shlex.split, metavar="'SCRIPT OPTION...'", help="another script for PyTorch's verdict")
    add("--backend-yaml", type=_absolute, metavar="FILE", help="for stubs, such as XLA's xla_native_functions.yaml")
    add("--model-list", type=_absolute, metavar="FILE", help="for oplist: names operator lists beside it")
    add("--pytorch-tools", type=_absolute, metavar="DIR", help="the tools folder of PyTorch's sources, for gen_oplist")
    options = parser.parse_args()
    if unknown := sorted(set(options.sections) - set(SECTIONS)):
        parser.error(f"no such section: {', '.join(unknown)}")
    if min(options.runs, options.torch_runs) < 1:
        parser.error("a command must run at least once")
    if not (JAR.is_file() and FLOOR_CLASSES.is_dir()):
        parser.error("build the project first: mvn -q package -DskipTests")
    return options


def main() -> int:
    options = _options()
    java = subprocess.run([JAVA, "--version"], capture_output=True, text=True, check=True).stdout.splitlines()[0]
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {java}. Medians of up to {options.runs}.\n"
    )
    misses = failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            options.folder,
            Path(scratch),
            options.runs,
            options.torch_runs,
            options.judge or [str(Path(__file__).with_name("judge.py"))],
            options.backend_yaml,
            options.model_list,
            options.pytorch_tools,
        )
        for name in dict.fromkeys(options.sections or SECTIONS):
            try:
                for table in SECTIONS[name](bench):
                    print(table, flush=True)
                    misses += table.misses()
            except (MissingInputError, OSError) as error:
                print(f"The section {name} was not measured: {error}\n", file=sys.stderr)
                failures += 1
    print(f"Targets missed: {misses}. Sections not measured: {failures}.")
    return 2 if failures else 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
