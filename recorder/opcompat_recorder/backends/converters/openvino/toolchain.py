"""OpenVINO's own calls. Its telemetry is turned off before it is imported."""

import inspect
import os
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from torch.export import ExportedProgram
from torch.utils import _pytree as pytree

from opcompat_recorder.backends.converters.toolchain import Enter, Run, Stop, Toolchain, whole_text
from opcompat_recorder.observing.errors import of_the_backend, tidied
from opcompat_recorder.probing.probes import gives_tensors
from opcompat_recorder.stages import NO_CONVERTER

os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"

import openvino

# Otherwise the precision, and with it the kernels, would depend on the processor that records.
_SETTINGS = {"INFERENCE_NUM_THREADS": 1, "INFERENCE_PRECISION_HINT": "f32"}
_FRAMING = re.compile(
    r"Exception from \S+|Check '.*?' failed at \S+|FrontEnd API failed with \w+:|Model wasn't fully converted\."
    r"|Failed operations detailed log:|-- .*? with a message:|Exception happened during conversion of .*?(?=Check '|$)"
    r"|While validating node '.*?' with friendly_name '.*?':|\[PyTorch Frontend\]|\[CPU\]|with name '.*?'|Summary:.*"
    r"|None constant cannot be converted.*|Consumer:.*|Unsupported operation of type:|name: \S+ Details:"
)


class OpenVinoToolchain(Toolchain):
    kinds = {"convert": "converter-fails", "compile": "no-kernel", "run": "kernel-refuses"}  # noqa: RUF012
    inner_dtypes = frozenset({torch.complex32, torch.complex64, torch.complex128})

    def decompose(self, program: ExportedProgram) -> ExportedProgram:
        """It has no decomposition. But it leaves out what no output needs, even an assertion."""
        for node in reversed(program.graph.nodes):
            if node.op == "call_function" and not node.users and not gives_tensors(node):
                program.graph.erase_node(node)
        return program

    def take(self, program: ExportedProgram, inputs: tuple[Any, Any], enter: Enter) -> Run:
        run = _runner(program, enter)
        with enter("run"):
            run([each for each in pytree.tree_leaves(inputs) if isinstance(each, torch.Tensor)])
        return run

    def read(self, stage: str, error: Exception) -> Stop:
        summary, text = of_the_backend(error), whole_text(error)
        # Picking a result of a call that has no rule fails too.
        if "No conversion rule found" in text and ("Conversion is failed for" not in text or "getitem" in text):
            return Stop(NO_CONVERTER.kind, "", stage)
        message = tidied(_FRAMING.sub("", text).strip())
        return Stop(self.kinds[stage], f"{type(error).__name__}: {message}" if message else summary, stage)


def _runner(program: ExportedProgram, enter: Enter) -> Run:
    with enter("convert"):
        model = openvino.convert_model(program)
    with enter("compile"):
        compiled = _core().compile_model(model, "CPU", _SETTINGS)

    def run(inputs: Sequence[torch.Tensor]) -> list[torch.Tensor]:
        given = list(map(_tensor, inputs))
        # The model has no input for a tensor whose values it does not need, as in `x.new_ones(3)`.
        if len(compiled.inputs) != len(given):
            names = list(inspect.signature(program.module().forward).parameters)
            given = [given[names.index(min(each.get_names() & set(names)))] for each in compiled.inputs]
        request = compiled.create_infer_request()
        request.infer(dict(enumerate(given)))
        return list(map(_of_pytorch, request.output_tensors))

    return run


def _of_pytorch(tensor: Any) -> torch.Tensor:
    found = torch.from_numpy(tensor.data.copy())
    return found.view(torch.bfloat16) if tensor.element_type == openvino.Type.bf16 else found


@cache
def _core() -> Any:
    return openvino.Core()


def _tensor(value: torch.Tensor) -> Any:
    plain = value.detach().contiguous()
    if value.dtype == torch.bfloat16:  # NumPy has no such dtype
        return openvino.Tensor(plain.view(torch.float16).numpy(), list(value.shape), openvino.Type.bf16)
    return plain.numpy()
