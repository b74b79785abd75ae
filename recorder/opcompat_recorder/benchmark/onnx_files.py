"""The section on a large `.onnx`. As a program, it writes that file: python -m ...onnx_files FILE LAYERS"""

import sys
from collections.abc import Iterator
from pathlib import Path

from opcompat_recorder.benchmark.bench import LAUNCHER, REPOSITORY, WAYS, Bench
from opcompat_recorder.benchmark.processes import Job, race, run
from opcompat_recorder.benchmark.tables import Table, at_least, at_most

TIMES_FASTER = 5
MEBIBYTES = 150
_WIDTH = 1024
_LAYERS = 16
"""Each has 32 MiB of weights."""
_SESSION = "import sys, onnxruntime; onnxruntime.InferenceSession(sys.argv[1], providers=['CPUExecutionProvider'])"


def onnx(bench: Bench) -> Iterator[Table]:
    file = bench.scratch / "feed_forward.onnx"
    run(Job([sys.executable, "-m", __name__, file, str(_LAYERS)], folder=REPOSITORY / "recorder"))
    session = Job([sys.executable, "-c", _SESSION, file], environment={"ORT_DISABLE_TELEMETRY": "1"})
    run(session)  # Python compiles what it imports, once.
    jobs = {way: bench.ours(way, "inspect", file, "--backend", "onnxruntime", heap="128m") for way in WAYS}
    costs = race(jobs | {"session": session}, bench.runs)
    title = f"An `.onnx` of {file.stat().st_size / 1e6:.0f} MB, under `-Xmx128m`"
    table = Table(title, ["Python making a session", "Started by", "Time", "Speed", "Memory"])
    for way in WAYS:
        speed = at_least(costs["session"].seconds / costs[way].seconds, TIMES_FASTER)
        memory = at_most(costs[way].mebibytes, MEBIBYTES, "MiB")
        seconds = f"{costs[way].seconds:.2f} s"
        table.add(costs["session"], way, seconds, speed.only_if(way == LAUNCHER), memory.only_if(way == LAUNCHER))
    file.unlink()
    yield table


def _write(file: Path, layers: int) -> None:
    """A transformer's feed-forward blocks. No two weights are equal, so that the runtime cannot share them."""
    import numpy
    from onnx import TensorProto, helper, numpy_helper, save

    nodes = []
    weights: list[TensorProto] = []
    for at in range(layers):
        shapes = {"norm": (_WIDTH,), "up": (_WIDTH, 4 * _WIDTH), "down": (4 * _WIDTH, _WIDTH)}
        for name, shape in shapes.items():
            values = numpy.full(shape, len(weights), numpy.float32)
            weights.append(numpy_helper.from_array(values, f"layers.{at}.{name}"))
        nodes += [
            helper.make_node("LayerNormalization", [f"x{at}", f"layers.{at}.norm"], [f"normed{at}"]),
            helper.make_node("MatMul", [f"normed{at}", f"layers.{at}.up"], [f"up{at}"]),
            helper.make_node("Gelu", [f"up{at}"], [f"gelu{at}"]),
            helper.make_node("MatMul", [f"gelu{at}", f"layers.{at}.down"], [f"down{at}"]),
            helper.make_node("Add", [f"x{at}", f"down{at}"], [f"x{at + 1}"]),
        ]
    first, last = (helper.make_tensor_value_info(f"x{at}", TensorProto.FLOAT, ["batch", _WIDTH]) for at in (0, layers))
    graph = helper.make_graph(nodes, "feed_forward", [first], [last], weights)
    save(helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 20)]), file)


if __name__ == "__main__":
    _write(Path(sys.argv[1]), int(sys.argv[2]))
