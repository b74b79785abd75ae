"""Gives `oplist`'s files to the installed ExecuTorch's gen_oplist, with the options that its CMake build passes.

Usage: python -m opcompat_recorder.hostdevice.executorch_lists WORK_FOLDER
"""

import argparse
import contextlib
import io
from pathlib import Path

import yaml
from executorch.codegen.tools import gen_oplist

from opcompat_recorder.hostdevice.building import opcompat
from opcompat_recorder.programs.saving import REPOSITORY

_MODELS = REPOSITORY / "analyzer-core/src/test/resources/executorch"


def _selected(work: Path, option: str) -> set[str]:
    output = work / "by_executorch.yaml"
    with contextlib.redirect_stdout(io.StringIO()):
        gen_oplist.main([f"--output_path={output}", option])
    return set(yaml.safe_load(output.read_text(encoding="utf-8"))["operators"])


def check(models: list[Path], work: Path) -> None:
    """Either of our files must select what ExecuTorch selects from the models themselves."""
    opcompat("oplist", *models, "--output-dir", work)
    wanted = set().union(*(_selected(work, f"--model_file_path={model}") for model in models))
    names = (work / "executorch_ops.txt").read_text(encoding="utf-8")
    for option in (f"--ops_schema_yaml_path={work / 'executorch_ops.yaml'}", f"--root_ops={names}"):
        if difference := _selected(work, option) ^ wanted:
            raise SystemExit(f"With {option}, the selection differs in {sorted(difference)}.")
    print(f"{len(wanted)} kernels agree.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Gives oplist's files to ExecuTorch's gen_oplist.")
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    models = sorted(_MODELS.glob("*/*.pte"))
    for chosen in [*([model] for model in models), models]:
        check(chosen, work)


if __name__ == "__main__":
    main()
