"""The section that turns many models into a site."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from opcompat_recorder.benchmark.bench import LAUNCHER, RESNET18, WAYS, Bench
from opcompat_recorder.benchmark.processes import Job, race, run
from opcompat_recorder.benchmark.programs import tenfold
from opcompat_recorder.benchmark.tables import Table, at_most

FEW, MANY = 50, 500
JUDGED_BY_PYTORCH = 3
PAGE_KILOBYTES = 1000


def site(bench: Bench) -> Iterator[Table]:
    large = bench.program("llama_70b")
    output = bench.scratch / "site"

    def report(way: str, models: Path) -> Job:
        return bench.into_empty(output, bench.ours(way, "report", models, "--output", output))

    folders = {count: _copies(bench.scratch / f"{count}-models", count) for count in (FEW, MANY)}
    jobs = {f"{way} {count}": report(way, folder) for way in WAYS for count, folder in folders.items()}
    costs = race(jobs | {"PyTorch": replace(bench.pytorch(RESNET18), most_runs=None)}, bench.slow_runs)
    if len(list(output.glob("programs/*.html"))) != MANY:
        raise ChildProcessError(f"The site lacks some of its {MANY} models.")

    theirs = JUDGED_BY_PYTORCH * costs["PyTorch"].seconds
    table = Table(
        f"Copies of resnet18 as a site; PyTorch judges {JUDGED_BY_PYTORCH} in {theirs:.1f} s",
        ["Started by", f"{FEW} models", f"{MANY} models", "Time", "Memory", f"{MANY} against PyTorch's 3"],
    )
    for way in WAYS:
        few, many = costs[f"{way} {FEW}"], costs[f"{way} {MANY}"]
        figures = (*tenfold(few, many), at_most(many.seconds / theirs, 1))
        table.add(way, few, many, *(each.only_if(way == LAUNCHER) for each in figures))
    yield table

    run(report(LAUNCHER, large))
    page = Table("The page of a large program", ["Program", "Size"])
    page.add(large.stem, at_most((output / f"programs/{large.stem}.html").stat().st_size / 1000, PAGE_KILOBYTES, "kB"))
    yield page


def _copies(folder: Path, count: int) -> Path:
    folder.mkdir()
    for index in range(count):
        shutil.copyfile(RESNET18, folder / f"model_{index:04}.pt2")
    return folder
