"""Times a site of many models against PyTorch judging three of them, and weighs the page of a large one.

Usage: python -m opcompat_recorder.site_benchmark [--large llama_70b.pt2]

Exits with 1 if the site takes longer than PyTorch, or the page is 1 MB or more.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
JUDGED_BY_PYTORCH = 3
PAGE_LIMIT = 1_000_000

# The least that PyTorch must do to tell whether the ONNX exporter has a converter for every lowered operator.
PYTORCH_VERDICT = """
import sys, torch
from torch.onnx._internal.exporter import _analysis, _core, _registration
registry = _registration.ONNXRegistry.from_torchlib()
lowered = _core._prepare_exported_program_for_export(torch.export.load(sys.argv[1]), registry=registry)
for node in lowered.graph.nodes:
    node.meta.setdefault("tensor_meta", None)
_analysis.analyze(lowered, registry)
"""


def seconds(*command: str | Path) -> float:
    """The wall-clock time of a whole process, which must succeed."""
    start = time.perf_counter()
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{run.stderr}")
    return time.perf_counter() - start


def site_seconds(models: Path, output: Path) -> float:
    return seconds("java", "-jar", REPOSITORY / "cli" / "target" / "opcompat.jar", "report", models, "--output", output)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times a site of many models against PyTorch.")
    parser.add_argument("--model", type=Path, default=REPOSITORY / "examples/src/main/models/resnet18.pt2")
    parser.add_argument("--copies", type=int, default=500)
    parser.add_argument("--large", type=Path, help="a program whose page is weighed")
    parser.add_argument("--judge", nargs=argparse.REMAINDER, help="another script for PyTorch, and its options")
    options = parser.parse_args()
    script, *script_options = options.judge or [None]
    judge = [script] if script else ["-c", PYTORCH_VERDICT]

    with tempfile.TemporaryDirectory() as temporary:
        models, site = Path(temporary, "models"), Path(temporary, "site")
        models.mkdir()
        copies = [shutil.copyfile(options.model, models / f"model_{index:04}.pt2") for index in range(options.copies)]
        ours = site_seconds(models, site)
        pages = len(list(site.glob("programs/*.html")))
        print(f"opcompat: {pages} models, every default backend, as a site in {ours:.1f} s")
        theirs = sum(seconds(sys.executable, *judge, copy, *script_options) for copy in copies[:JUDGED_BY_PYTORCH])
        print(f"PyTorch: {JUDGED_BY_PYTORCH} models, ONNX only, a process each, in {theirs:.1f} s")
        met = ours < theirs and pages == options.copies
        if options.large:
            site_seconds(options.large, site)
            size = max(page.stat().st_size for page in site.glob("programs/*.html"))
            print(f"The page of {options.large.stem}: {size:,} bytes")
            met &= size < PAGE_LIMIT
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
