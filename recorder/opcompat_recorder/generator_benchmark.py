"""Times `opcompat stubs` and `opcompat oplist` against PyTorch's own generators, as whole processes. Needs hyperfine.

Usage: python -m opcompat_recorder.generator_benchmark BACKEND_YAML MODEL_LIST PYTORCH_CHECKOUT
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

_OPCOMPAT = ["java", "-jar", str(Path(__file__).resolve().parents[2] / "cli/target/opcompat.jar")]


def race(command: str, upstream: list[str], flags: list[str], folder: Path, checkout: Path, runs: int) -> None:
    """Runs both with the same flags, each time into an empty folder, as both skip files that are up to date."""
    with tempfile.TemporaryDirectory() as scratch:
        output = str(Path(scratch, "out"))
        flags = [*flags, "--output_dir", output]
        empty = shlex.join(["sh", "-c", 'rm -rf "$0" && mkdir "$0"', output])
        hyperfine = ["hyperfine", "--shell=none", f"--warmup={runs // 5}", f"--runs={runs}", "--prepare", empty]
        ours = ["--command-name", f"opcompat {command}", shlex.join([*_OPCOMPAT, command, *flags])]
        theirs = ["--command-name", "PyTorch", shlex.join([sys.executable, *upstream, *flags])]
        # gen_oplist imports from the checkout's tools, but must use the installed torchgen.
        Path(scratch, "tools").symlink_to(checkout / "tools")
        subprocess.run([*hyperfine, *ours, *theirs], check=True, cwd=folder, env={**os.environ, "PYTHONPATH": scratch})


def main() -> None:
    parser = argparse.ArgumentParser(description="Times the code generators against PyTorch's own.")
    parser.add_argument("backend", type=Path, help="a backend's YAML file, such as XLA's xla_native_functions.yaml")
    parser.add_argument("models", type=Path, help="a file that names model operator lists, relative to its folder")
    parser.add_argument("checkout", type=Path, help="PyTorch's sources, as gen_oplist is in no package")
    parser.add_argument("--runs", type=int, default=10, help="of each command (default: 10)")
    given = parser.parse_args()
    backend, models, checkout = given.backend.resolve(), given.models.resolve(), given.checkout.resolve()
    race(
        "stubs",
        ["-m", "torchgen.gen_backend_stubs"],
        ["--source_yaml", str(backend)],
        backend.parent,
        checkout,
        given.runs,
    )
    gen_oplist = ["-m", "tools.code_analyzer.gen_oplist"]
    race("oplist", gen_oplist, ["--model_file_list_path", f"@{models}"], models.parent, checkout, given.runs)


if __name__ == "__main__":
    main()
