"""The package's functions. Each turns its arguments into one run of the command."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from opcompat import _launcher
from opcompat._errors import OpcompatError
from opcompat._report import Json, Report, parse_report

if TYPE_CHECKING:
    from subprocess import CompletedProcess

    from torch.export import ExportedProgram

StrPath = str | os.PathLike[str]

CHECK_FAILED = 1


def inspect(program: ExportedProgram | StrPath, backends: StrPath | Sequence[StrPath] = ()) -> Report:
    """Returns each backend's verdict and findings, and the facts of the program.

    Args:
        program: What `torch.export.export` returned, or the path of a .pt2, .pte or .onnx file, or of a folder of them.
        backends: One backend or several: an id such as "onnx" or "onnx@2.13", or the path of a profile. By default,
            every bundled backend.

    Raises:
        OpcompatError: If a file cannot be read, a backend is unknown, or there is no Java.
    """
    with _as_file(program) as file:
        result = _launcher.run(["inspect", "--format=json", *_backend_options(backends), "--", file])
    return parse_report(json.loads(_output(result)))


def check(
    program: ExportedProgram | StrPath,
    backends: StrPath | Sequence[StrPath],
    *,
    baseline: StrPath | None = None,
    accepted: StrPath | None = None,
    fail_on: Literal["info", "warning", "fallback", "uncertain", "blocked"] | None = None,
    name: str | None = None,
    options: Sequence[str] = (),
) -> None:
    """Asserts that a program is neither blocked nor uncertain on the backends, or is no worse than its baseline.

    Args:
        program: As for `inspect`.
        backends: As for `inspect`, but at least one.
        baseline: Snapshots or earlier model files. Only what is new since then fails.
        accepted: A YAML file of accepted findings.
        fail_on: The lowest severity that fails. By default "uncertain", or "fallback" with a baseline.
        name: What the baseline and the accepted findings call an ExportedProgram. By default "model".
        options: Further arguments of `opcompat check`, such as `["--max-bytes", "100MB"]`.

    Raises:
        AssertionError: If the check fails. Its text lists the findings, each with its line of the model's code.
        OpcompatError: If the check could not be made.
    """
    __tracebackhide__ = True  # pytest then shows the user's test, not this function.
    if isinstance(options, str):
        raise TypeError(f"options is a list of arguments, such as {options.split()!r}, not a string.")
    if not backends:
        raise OpcompatError('A check needs the backends that you deploy to, as in check(program, ["onnx"]).')
    settings = {"--baseline": baseline, "--accepted": accepted, "--fail-on": fail_on}
    given = [f"{option}={os.fspath(value)}" for option, value in settings.items() if value is not None]
    with _as_file(program, name) as file:
        result = _launcher.run(["check", *_backend_options(backends), *given, *options, "--", file])
    # A JVM that cannot start exits with 1 too, but prints no result.
    if result.returncode == CHECK_FAILED and result.stdout:
        raise AssertionError(result.stdout.rstrip())
    _output(result)


def fix(program: ExportedProgram, backend: StrPath) -> ExportedProgram:
    """Returns the program with the calls that the backend refuses rewritten. The given program stays as it is.

    The logger "opcompat" tells what each rewrite costs in accuracy, and warns if the result still does not run.

    Raises:
        OpcompatError: If the backend is unknown, or there is no Java.
    """
    _require_exported_program(program)
    with _as_file(program) as file:
        script = Path(file).with_name("fixes.py")
        result = _launcher.run(["fix", "--format=json", *_backend_options(backend), f"--output={script}", "--", file])
        _log_fixes(json.loads(_output(result))["programs"][0]["backends"][0])
        fixed: ExportedProgram = _import(script).apply(program)
    return fixed


def _log_fixes(forecast: Json) -> None:
    import logging  # Here, since every start of the command would pay for it.

    log = logging.getLogger("opcompat")
    for each in forecast["fixes"]:
        log.warning("opcompat rewrote %s. %s", ", ".join(each["operators"]) or each["recipe"], each["price"])
    if forecast["verdictAfter"] != "runs":
        remaining = ", ".join(finding["id"] for finding in forecast["remaining"])
        log.warning("The verdict on %s is still %r: %s", forecast["backend"], forecast["verdictAfter"], remaining)


def _import(script: Path) -> ModuleType:
    """Runs a file as a module. It stays out of sys.modules, where the user may have a `fixes` of their own."""
    module = ModuleType(script.stem)
    exec(compile(script.read_bytes(), script, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _as_file(program: ExportedProgram | StrPath, name: str | None = None) -> Iterator[str]:
    """Gives the path that was passed, or that of a temporary file with the program's graph."""
    if isinstance(program, str | os.PathLike):
        if name is not None:
            raise ValueError("name is only for an ExportedProgram. A saved program has the name of its file.")
        yield os.fspath(program)
        return

    _require_exported_program(program)
    file_name = f"{'model' if name is None else name}.pt2"
    if name == "" or Path(file_name).name != file_name:
        raise ValueError(f"name must be a file's name with no folder, such as 'encoder', not {name!r}.")

    from opcompat._weightless import save_weightless

    with tempfile.TemporaryDirectory(prefix="opcompat-") as folder:
        file = Path(folder, file_name)
        save_weightless(program, file)
        yield str(file)


def _require_exported_program(program: object) -> None:
    torch = sys.modules.get("torch")  # Whoever holds an ExportedProgram has imported it.
    if torch is None or not isinstance(program, torch.export.ExportedProgram):
        raise TypeError(
            f"Expected an ExportedProgram, not {type(program).__name__}."
            " Pass what torch.export.export(model, example_inputs) returns."
        )


def _backend_options(backends: StrPath | Sequence[StrPath]) -> list[str]:
    several = [backends] if isinstance(backends, str | os.PathLike) else backends
    return [f"--backend={os.fspath(backend)}" for backend in several]


def _output(result: CompletedProcess[str]) -> str:
    """Returns what a successful run printed, and passes its warnings on."""
    if result.returncode != 0:
        message = "\n".join(line.removeprefix("opcompat: ") for line in result.stderr.splitlines())
        raise OpcompatError(message or f"The opcompat command ended with the exit code {result.returncode}.")
    sys.stderr.write(result.stderr)
    return result.stdout
