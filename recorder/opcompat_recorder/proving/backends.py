"""Takes a program all the way through a real backend, and gives a function that runs it there."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.export import ExportedProgram
from torch.utils._pytree import tree_leaves

from opcompat_recorder.backends import registry
from opcompat_recorder.backends.converters import toolchain

Run = Callable[[Sequence[Tensor]], Sequence[Tensor]]


def _onnxruntime(program: ExportedProgram) -> Run:
    model = torch.onnx.export(program, verbose=False)
    model.initialize_inference_session()
    return lambda inputs: model(*inputs)


def _executorch(program: ExportedProgram, xnnpack: bool) -> Run:
    from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
    from executorch.exir import to_edge_transform_and_lower
    from executorch.runtime import Runtime

    edge = to_edge_transform_and_lower(program, partitioner=[XnnpackPartitioner()] if xnnpack else [])
    loaded = Runtime.get().load_program(edge.to_executorch().buffer)
    # The method does not keep its program alive.
    return functools.partial(
        lambda _, method, inputs: method.execute(list(inputs)), loaded, loaded.load_method("forward")
    )


_recorded: Callable[[str], Any] = functools.cache(registry.load)


def _converted_only(program: ExportedProgram, backend: str) -> Run:
    """For a backend that cannot run here. It must take every call, and PyTorch then runs the program in its place."""
    module = program.module()
    if refusals := _recorded(backend).lower(program, program.example_inputs[0]).refusals:
        raise RuntimeError(f"{backend} refuses {', '.join(sorted({str(node.target) for node in refusals}))}")
    return lambda inputs: module(*inputs)


def _converter(program: ExportedProgram, backend: str) -> Run:
    """Converted anew for each size of the inputs, as LiteRT must be. PyTorch stands in for what cannot run here."""
    runs: dict[object, Run] = {}
    dtypes = [each.meta["val"].dtype for each in program.graph.output_node().args[0]]

    def run(inputs: Sequence[Tensor]) -> Sequence[Tensor]:
        sizes = tuple(each.shape for each in inputs)
        if sizes not in runs:
            converted = toolchain.named(backend).take(program, (tuple(inputs), {}), contextlib.nullcontext)
            module = program.module()
            runs[sizes] = converted or (lambda given: tree_leaves(module(*given)))
        return [_widened(result, dtype) for result, dtype in zip(runs[sizes](inputs), dtypes, strict=True)]

    return run


def _widened(result: Tensor, declared: torch.dtype) -> Tensor:
    """A converter may narrow 64-bit results."""
    return result.to(declared) if declared.itemsize == 2 * result.dtype.itemsize == 8 else result


BACKENDS: dict[str, tuple[Callable[[ExportedProgram], Run], tuple[str, ...]]] = {
    "onnxruntime": (_onnxruntime, ("onnxscript", "onnxruntime")),
    "executorch": (functools.partial(_executorch, xnnpack=False), ("executorch",)),
    "executorch-xnnpack": (functools.partial(_executorch, xnnpack=True), ("executorch",)),
    "tensorrt": (functools.partial(_converted_only, backend="tensorrt"), ("torch-tensorrt",)),
    "litert": (functools.partial(_converter, backend="litert"), ("litert-torch",)),
    "coreml": (functools.partial(_converter, backend="coreml"), ("coremltools",)),
    "openvino": (functools.partial(_converter, backend="openvino"), ("openvino",)),
}
"""With the packages whose versions a proof names."""
