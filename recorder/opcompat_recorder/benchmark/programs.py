"""The sections that run one command on one large program."""

import zipfile
from collections.abc import Iterator

from opcompat_recorder.benchmark.bench import LAUNCHER, WAYS, Bench
from opcompat_recorder.benchmark.processes import Cost, race, run
from opcompat_recorder.benchmark.tables import Checked, Table, at_least, at_most

ONNX = ("--backend", "onnx")

# How many times faster than PyTorch, and the most MiB.
AGAINST_PYTORCH = {"resnet50": (25, 100), "gpt2_large": (50, 100), "llama_70b": (100, 150)}
CHAIN_FLOORS = 3
CHAIN_MEBIBYTES = 400
ALL_BACKENDS = 2
DRY_RUN_FLOORS = 5
LINEAR = 10
# Two medians of one command differ by about this much.
SAME_TIME = 1.15


def inspect(bench: Bench) -> Iterator[Table]:
    table = Table("`inspect --backend onnx`", ["Program", "Floor", "PyTorch", "Started by", "Time", "Speed", "Memory"])
    programs = {name: bench.program(name) for name in [*AGAINST_PYTORCH, "chain_100k"]}
    run(bench.pytorch(programs["resnet50"]))  # Python compiles what it imports, once.
    for name, program in programs.items():
        jobs = {way: bench.ours(way, "inspect", program, *ONNX) for way in WAYS} | {"floor": bench.floor(program)}
        if name in AGAINST_PYTORCH:
            jobs["PyTorch"] = bench.pytorch(program)
        costs = race(jobs, bench.runs)
        for way in WAYS:
            cost = costs[way]
            if name in AGAINST_PYTORCH:
                times, mebibytes = AGAINST_PYTORCH[name]
                speed = at_least(costs["PyTorch"].seconds / cost.seconds, times)
            else:
                mebibytes = CHAIN_MEBIBYTES
                speed = at_most(cost.seconds / costs["floor"].seconds, CHAIN_FLOORS, "times the floor")
            table.add(
                name,
                costs["floor"],
                costs.get("PyTorch", "not run"),
                way,
                f"{cost.seconds:.2f} s",
                speed.only_if(way == LAUNCHER),
                at_most(cost.mebibytes, mebibytes, "MiB").only_if(way == LAUNCHER),
            )
    yield table


def backends(bench: Bench) -> Iterator[Table]:
    table = Table("All bundled backends against one", ["Program", "Started by", "onnx", "All", "Time"])
    for name in [*AGAINST_PYTORCH, "chain_100k"]:
        for way in WAYS:
            command = ("inspect", bench.program(name))
            one, every = race(
                {"one": bench.ours(way, *command, *ONNX), "all": bench.ours(way, *command)}, bench.runs
            ).values()
            slower = at_most(every.seconds / one.seconds, ALL_BACKENDS)
            table.add(name, way, one, every, slower.only_if(way == LAUNCHER))
    yield table


def weights(bench: Bench) -> Iterator[Table]:
    whole, bare = bench.program("gpt2_large"), bench.scratch / "gpt2_large.pt2"
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(bare, "w") as target:
        for name in source.namelist():
            if "/data/weights/" not in name or name.endswith(".json"):
                target.writestr(name, source.read(name))
    table = Table("gpt2_large under `-Xmx128m`", ["Started by", "Without its weights", "With 3 GB of them", "Time"])
    for way in WAYS:
        jobs = {str(file): bench.ours(way, "inspect", file, *ONNX, heap="128m") for file in (bare, whole)}
        without, with_weights = race(jobs, bench.runs).values()
        slower = at_most(with_weights.seconds / without.seconds, SAME_TIME)
        table.add(way, without, with_weights, slower.only_if(way == LAUNCHER))
    yield table


def calls(bench: Bench) -> Iterator[Table]:
    small, large = bench.program("chain_10k"), bench.program("chain_100k")
    dry_run = ("dry-run", "--backend", "tensorrt", "--format", "json", "--partitioner")
    commands = {
        "inspect": ("inspect", *ONNX),
        "dry-run, fast": (*dry_run, "fast"),
        "dry-run, global": (*dry_run, "global"),
    }
    jobs = {
        f"{name} {way} {program}": bench.ours(way, *command, program)
        for name, command in commands.items()
        for way in WAYS
        for program in (small, large)
    }
    costs = race(jobs | {"floor": bench.floor(large)}, bench.slow_runs)
    growth = Table("From 10,000 to 100,000 calls", ["Command", "Started by", "10,000", "100,000", "Time", "Memory"])
    floors = Table(f"chain_100k against the floor of {costs['floor']}", ["Command", "Started by", "Time"])
    for name in commands:
        for way in WAYS:
            before, after = costs[f"{name} {way} {small}"], costs[f"{name} {way} {large}"]
            growth.add(name, way, before, after, *(each.only_if(way == LAUNCHER) for each in tenfold(before, after)))
            if name != "inspect":
                slower = at_most(after.seconds / costs["floor"].seconds, DRY_RUN_FLOORS, "times the floor")
                floors.add(name, way, slower.only_if(way == LAUNCHER))
    yield growth
    yield floors


def tenfold(before: Cost, after: Cost) -> tuple[Checked, Checked]:
    """Whether time and memory grew no more than the work did."""
    return at_most(after.seconds / before.seconds, LINEAR), at_most(after.mebibytes / before.mebibytes, LINEAR)
