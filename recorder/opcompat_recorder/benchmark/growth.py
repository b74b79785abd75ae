"""The section that grows one thing at a time tenfold, to find work that is worse than linear."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from opcompat_recorder.benchmark.bench import LAUNCHER, Bench
from opcompat_recorder.benchmark.generated import Program, source
from opcompat_recorder.benchmark.processes import Job, race
from opcompat_recorder.benchmark.programs import ONNX, tenfold
from opcompat_recorder.benchmark.tables import Table

MODEL, BEFORE = "model.pt2", "before.pt2"
_CHECK = ("check", MODEL, *ONNX)
_REPORT = ("report", MODEL, *ONNX, "--output", "out")
_FAILED = 1


def failing_lines(folder: Path, count: int) -> None:
    program = Program()
    x = program.input()
    for line in range(1, count + 1):
        x = program.call("acme.step.default", x, line=line)
    program.save(folder / MODEL, x)
    (folder / "model.py").write_text(source(count))


def dynamic_inputs(folder: Path, count: int) -> None:
    for name, most in ((BEFORE, 128), (MODEL, 64)):
        program = Program()
        program.save(folder / name, *(program.call("aten.relu.default", program.input(most)) for _ in range(count)))


def sibling_modules(folder: Path, count: int) -> None:
    program = Program()
    weights = {f"layer_{index}": program.parameter(f"layer_{index}.weight") for index in range(count)}
    x = program.input()
    for module, weight in weights.items():
        x = program.call("aten.mul.Tensor", x, weight, module=module)
    program.save(folder / MODEL, x)


def custom_operators(folder: Path, count: int) -> None:
    """Each is called once. A profile lists them all, and so does a file of accepted findings."""
    operators = [f"acme.step_{index}.default" for index in range(count)]
    for name, called in ((BEFORE, operators[::2]), (MODEL, operators)):
        program = Program()
        x = program.input()
        for operator in called:
            x = program.call(operator, x)
        program.save(folder / name, x)
    (folder / "profile.yaml").write_text("extends: onnx\nsupported:\n" + "".join(f"- {each}\n" for each in operators))
    (folder / "accepted.yaml").write_text(
        "accepted:\n" + "".join(f"- {{finding: 'no-converter:{each}', reason: known}}\n" for each in operators)
    )


@dataclass(frozen=True)
class Case:
    """`write` fills a folder for a count, and the command runs in it."""

    write: Callable[[Path, int], None]
    count: int
    command: tuple[str, ...]
    exit_code: int = 0


CASES = (
    Case(failing_lines, 1000, (*_CHECK, "--format", "github", "--sarif", "out/check.sarif"), _FAILED),
    Case(failing_lines, 1000, _REPORT),
    Case(dynamic_inputs, 1000, (*_CHECK, "--baseline", BEFORE), _FAILED),
    Case(sibling_modules, 1000, _REPORT),
    Case(custom_operators, 1000, ("inspect", MODEL, "--backend", "profile.yaml")),
    Case(custom_operators, 1000, (*_CHECK, "--baseline", BEFORE), _FAILED),
    Case(custom_operators, 1000, (*_CHECK, "--accepted", "accepted.yaml")),
    Case(custom_operators, 1000, _REPORT),
)


def growth(bench: Bench) -> Iterator[Table]:
    table = Table(
        "Ten times as many, with the launcher",
        ["Of", "Command", "Count", "That many", "Ten times that", "Time", "Memory"],
    )
    for case in CASES:
        jobs = {str(count): _job(bench, case, count) for count in (case.count, 10 * case.count)}
        few, many = race(jobs, bench.slow_runs).values()
        grown = case.write.__name__.replace("_", " ")
        table.add(grown, f"`{' '.join(case.command)}`", f"{case.count:,}", few, many, *tenfold(few, many))
    yield table


def _job(bench: Bench, case: Case, count: int) -> Job:
    folder = bench.scratch / f"{case.write.__name__}-{count}"
    if not folder.exists():
        folder.mkdir()
        # In another process, since every measured peak of memory starts at this one's.
        with ProcessPoolExecutor(1) as writer:
            writer.submit(case.write, folder, count).result()
    job = replace(bench.ours(LAUNCHER, *case.command), folder=folder, exit_code=case.exit_code)
    return bench.into_empty(folder / "out", job)
