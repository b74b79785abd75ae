"""The real tool chains, each taken as far as a user would take it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.utils._pytree import tree_leaves

from opcompat_recorder.backends import registry
from opcompat_recorder.backends.converters import toolchain
from opcompat_recorder.differential.inputs import Inputs
from opcompat_recorder.differential.trial import Trial
from opcompat_recorder.stages import FALLBACK_KINDS

Runs = Sequence[tuple[str, Inputs]]
"""Each stage that runs the program, with its inputs. With none, no runtime is started."""


@dataclass(frozen=True)
class Judge:
    steps: Callable[[Trial, ExportedProgram, Runs], None]
    packages: tuple[str, ...]
    """Those whose versions an answer depends on, besides torch."""
    modules: tuple[str, ...] = ()
    """Imported once for all programs."""


def _onnxruntime(trial: Trial, program: ExportedProgram, runs: Runs) -> None:
    with trial.stage("export"):
        model = torch.onnx.export(program, verbose=False)
    if not runs:
        return
    with trial.stage("load"):
        model.initialize_inference_session()
    for stage, (args, kwargs) in runs:
        with trial.stage(stage):
            model(*args, **kwargs)


def _executorch(trial: Trial, program: ExportedProgram, runs: Runs, xnnpack: bool) -> None:
    from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
    from executorch.exir import to_edge_transform_and_lower
    from executorch.runtime import Runtime

    partitioners = [XnnpackPartitioner()] if xnnpack else []
    with trial.stage("lower"):
        edge = to_edge_transform_and_lower(program, partitioner=partitioners)
    if xnnpack:
        left = _calls_that_return_tensors(edge.exported_program())
        parts = left.pop("executorch_call_delegate", 0)
        trial.note(verdict="fallsBack" if left else "runs", parts=parts, left=dict(sorted(left.items())))
    with trial.stage("emit"):
        pte = edge.to_executorch().buffer
    if not runs:
        return
    with trial.stage("load"):
        # The method does not keep its program alive.
        loaded = Runtime.get().load_program(pte)
        method = loaded.load_method("forward")
    for stage, inputs in runs:
        values = tree_leaves(inputs)
        with trial.stage(stage):
            method.execute(values)


def _calls_that_return_tensors(program: ExportedProgram) -> Counter[str]:
    """Nested graphs included. Arithmetic on sizes and `getitem` need no kernel, so they are no fallback."""
    return Counter(
        node.target.__name__
        for module in program.graph_module.modules()
        if hasattr(module, "graph")
        for node in module.graph.nodes
        if node.op == "call_function" and node.target.__name__ != "getitem"
        if any(isinstance(value, torch.Tensor) for value in tree_leaves(node.meta.get("val")))
    )


@cache
def _recorded_backend(name: str) -> Any:
    return registry.load(name)


def _lowering_only(trial: Trial, program: ExportedProgram, runs: Runs, name: str, falls_back: bool) -> None:
    """For a backend with no runtime here: its real lowering, and then its own word on each call that is left."""
    backend, args = _recorded_backend(name), program.example_inputs[0]
    with trial.stage("lower"):
        refusals = backend.lower(program, args).refusals
    for node, refusal in refusals.items():
        if not falls_back or refusal.kind not in FALLBACK_KINDS:
            trial.end("blocked", "convert", f"{node.target}: {refusal.kind} {refusal.reason}")
    if refusals:
        trial.note(verdict="fallsBack", left=dict(Counter(sorted(str(node.target) for node in refusals))))


def _converter(trial: Trial, program: ExportedProgram, runs: Runs, name: str) -> None:
    """At the example's sizes only."""
    if runs:
        toolchain.named(name).take(program, runs[0][1], trial.stage)
    else:
        toolchain.named(name).warm_up()


_EXECUTORCH = ("executorch.exir", "executorch.runtime", "executorch.kernels.quantized")
JUDGES = {
    "onnxruntime": Judge(_onnxruntime, ("onnxscript", "onnxruntime"), ("onnxruntime",)),
    "executorch": Judge(partial(_executorch, xnnpack=False), ("executorch",), _EXECUTORCH),
    "executorch-xnnpack": Judge(partial(_executorch, xnnpack=True), ("executorch",), _EXECUTORCH),
    "tensorrt": Judge(partial(_lowering_only, name="tensorrt", falls_back=True), ("torch-tensorrt",)),
    "core-aten": Judge(partial(_lowering_only, name="core-aten", falls_back=False), ()),
    "litert": Judge(partial(_converter, name="litert"), ("litert-torch",)),
    "coreml": Judge(partial(_converter, name="coreml"), ("coremltools",)),
    "openvino": Judge(partial(_converter, name="openvino"), ("openvino",)),
}


def import_libraries(judge: Judge) -> None:
    """The judge's own modules, and those that register the operators and tensor subclasses of drawn programs."""
    registry.prepare_torch()
    for name in (*judge.modules, "torch._dynamo"):
        import_module(name)
    # Without it, a program that needs it cannot be read, and so is not judged.
    if find_spec("torchao"):
        import_module("torchao.quantization")
