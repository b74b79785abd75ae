"""Runs opcompat and the C++ compiler, and loads the device into this process."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import torch

HERE = Path(__file__).parent
PROJECT = HERE.parents[2]
DEVICE = "host:0"
_TORCH = Path(torch.__file__).parent


def opcompat(*arguments: str | Path) -> str:
    command = ["java", "-jar", PROJECT / "cli/target/opcompat.jar", *arguments]
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def compile_cpp(*arguments: str | Path) -> None:
    """Compiles against the installed PyTorch. Warnings are errors, as they are in many users' builds."""
    # Wheels keep the headers in the package, and conda in the environment.
    headers = next(each for each in (_TORCH / "include", Path(sys.prefix, "include")) if (each / "ATen").is_dir())
    # PyTorch is built with NDEBUG, which changes the layout of some of its classes.
    flags = ["-std=c++20", "-DNDEBUG", "-Wall", "-Wextra", "-Werror", "-isystem", headers]
    subprocess.run(list(map(str, [os.environ.get("CXX", "g++"), *flags, *arguments])), check=True)


def load_device(work: Path, *more_sources: str) -> None:
    """Generates the device's stubs in a folder, builds it there, and makes it PyTorch's device `DEVICE`."""
    opcompat("stubs", "--source-yaml", HERE / "backend.yaml", "--impl-path", HERE / "kernels.cpp", "--output-dir", work)
    objects = []
    for source in [*sorted(work.glob("Register*.cpp")), *(HERE / name for name in ("kernels.cpp", *more_sources))]:
        objects.append(work / f"{source.stem}.o")
        inputs = [source, *work.glob("*.h")]
        if not objects[-1].exists() or objects[-1].stat().st_mtime < max(each.stat().st_mtime for each in inputs):
            compile_cpp("-c", "-fPIC", "-I", work, source, "-o", objects[-1])
    library = work / "libhost_device.so"
    compile_cpp("-shared", *objects, "-L", _TORCH / "lib", "-ltorch_cpu", "-lc10", "-o", library)
    torch.ops.load_library(str(library))
    torch.utils.rename_privateuse1_backend("host")
    torch._register_device_module("host", SimpleNamespace(is_available=lambda: True, current_device=lambda: 0))
