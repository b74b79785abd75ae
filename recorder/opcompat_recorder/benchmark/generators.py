"""The section that times `stubs` and `oplist` against PyTorch's own generators, with the same flags."""

import sys
from collections.abc import Iterator
from dataclasses import replace

from opcompat_recorder.benchmark.bench import LAUNCHER, WAYS, Bench, MissingInputError
from opcompat_recorder.benchmark.processes import Job, race, run
from opcompat_recorder.benchmark.tables import Table, at_least

FASTER = 2


def generators(bench: Bench) -> Iterator[Table]:
    if not (bench.backend_yaml and bench.model_list and bench.pytorch_tools):
        raise MissingInputError("it needs --backend-yaml, --model-list and --pytorch-tools")
    # gen_oplist imports from the checkout's tools, but must use the installed torchgen.
    imports = bench.scratch / "imports"
    imports.mkdir()
    (imports / "tools").symlink_to(bench.pytorch_tools)
    output = bench.scratch / "generated"
    cases = {
        "stubs": ("torchgen.gen_backend_stubs", "--source_yaml", str(bench.backend_yaml)),
        "oplist": ("tools.code_analyzer.gen_oplist", "--model_file_list_path", f"@{bench.model_list}"),
    }
    table = Table("The generators", ["Command", "PyTorch", "Started by", "opcompat", "Speed"])
    for command, (module, *source) in cases.items():
        flags = [*source, "--output_dir", str(output)]
        jobs = {way: bench.ours(way, command, *flags) for way in WAYS}
        jobs["PyTorch"] = Job([sys.executable, "-m", module, *flags], environment={"PYTHONPATH": str(imports)})
        jobs = {
            name: bench.into_empty(output, replace(job, folder=bench.model_list.parent)) for name, job in jobs.items()
        }
        run(jobs["PyTorch"])  # Python compiles what it imports, once.
        costs = race(jobs, bench.runs)
        for way in WAYS:
            speed = at_least(costs["PyTorch"].seconds / costs[way].seconds, FASTER)
            table.add(f"`{command}`", costs["PyTorch"], way, costs[way], speed.only_if(way == LAUNCHER))
    yield table
