"""The calls of litert-torch, and of the interpreter that runs what it writes."""

import os
import re
from collections.abc import Sequence
from typing import Any
from unittest import mock

import torch
from torch.export import ExportedProgram
from torch.utils import _pytree as pytree

from opcompat_recorder.backends.converters.excerpt import Excerpt
from opcompat_recorder.backends.converters.toolchain import Enter, Run, Stop, Toolchain, whole_text
from opcompat_recorder.observing.errors import of_the_backend, tidied
from opcompat_recorder.probing.memory import Memory
from opcompat_recorder.probing.probes import Probe
from opcompat_recorder.stages import NO_CONVERTER, Refusal

os.environ.update(JAX_PLATFORMS="cpu", LITERT_TORCH_SHOW_PROGRESS="n")

import litert_torch
from ai_edge_litert.interpreter import Interpreter
from litert_torch import fx_infra
from litert_torch._convert import core, litert_converter, signature
from litert_torch.fx_infra import _safe_run_decompositions

_DECOMPOSE = fx_infra.safe_run_decompositions
# Making these tables anew takes longer than converting a call.
FIRST_TABLE = fx_infra.decomp.pre_convert_decomp().materialize()
SECOND_TABLE = fx_infra.decomp.pre_lower_decomp().materialize()
_EMPTY_RESULT = "Invalid tensor size"
_SIGNATURE = "serving_default"
_PLACE = re.compile(r"Verification failed: error: .*?: (?=[\'a-z])| note: .*")
_AFTERWORD = re.compile(r"\\n.*| version '\d+'\. An older version.*")
_ILLEGAL = re.compile(r"failed to legalize operation '[\w.]+'")


class LiteRtToolchain(Toolchain):
    kinds = {"convert": "converter-fails", "legalize": "converter-fails", "load": "no-kernel", "run": "kernel-refuses"}  # noqa: RUF012
    inner_dtypes = frozenset({torch.bfloat16})

    def __init__(self) -> None:
        self._memory = Memory(super().ask, _blames_dtypes, is_compiler=True, fails_by_size=True)  # type: ignore[arg-type]

    def decompose(self, program: ExportedProgram) -> ExportedProgram:
        return _DECOMPOSE(program, dict(FIRST_TABLE), can_skip=False)

    def take(self, program: ExportedProgram, inputs: tuple[Any, Any], enter: Enter) -> Run:
        args, kwargs = inputs
        module = program.module()
        module.training = False
        with enter("convert"):
            content = litert_torch.convert(module, args, kwargs).model_content()
        return _run(content, args, kwargs, enter)

    def take_excerpt(self, excerpt: Excerpt, enter: Enter) -> None:
        """All that `convert` does after its export and first decomposition."""
        excerpt.describe_as_traced()
        described = signature.Signature(_SIGNATURE, torch.nn.Module(), excerpt.inputs, {})
        with (
            mock.patch.object(fx_infra, "safe_run_decompositions", _decompose_if_needed),
            mock.patch.object(_safe_run_decompositions, "safe_run_decompositions", _decompose_if_needed),
            mock.patch.object(fx_infra.decomp, "pre_lower_decomp", SECOND_TABLE.copy),
            enter("convert"),
        ):
            program = core._run_convert_passes(excerpt.program)
            content = litert_converter.exported_programs_to_flatbuffer([program], [described]).to_bytes()
        _run(content, excerpt.inputs, {}, enter)

    def ask(self, probes: Sequence[Probe]) -> list[Stop | None]:
        answers: Any = self._memory.answers(probes)
        # The runner cannot hand over an empty result, which in the middle of a model it need not.
        return [None if answers[each] and _EMPTY_RESULT in answers[each].reason else answers[each] for each in probes]

    def read(self, stage: str, error: Exception) -> Stop:
        summary, text = of_the_backend(error), whole_text(error)
        if "Lowering not found" in text:
            return Stop(NO_CONVERTER.kind, "", stage)
        if "Failed to run converter passes" in text:
            illegal, first = _ILLEGAL.search(text), text.partition("error: ")[2].partition(" note: ")[0]
            return Stop(self.kinds["legalize"], f"ValueError: {illegal[0] if illegal else tidied(first)}", "legalize")
        if "Verification failed" in text:
            summary = f"MLIRError: {tidied(_PLACE.sub('', text))}"
        return Stop(self.kinds[stage], _AFTERWORD.sub("", summary), stage)


def has_lowering(overload: Any) -> bool:
    return litert_torch.backend.lowerings.lookup(overload) is not None


def _decompose_if_needed(program: ExportedProgram, table: Any = None, can_skip: bool = True) -> ExportedProgram:
    """Tracing a graph again that has nothing to decompose would take most of a probe's time."""
    return _DECOMPOSE(program, table, can_skip=True)


def _blames_dtypes(refusal: Refusal) -> bool:
    signs = ("failed to legalize operation 'tfl.", "torch.complex", "unsupported ScalarType", "does not accept dtype")
    return any(sign in refusal.reason for sign in signs)


def _run(content: bytes, args: Any, kwargs: Any, enter: Enter) -> Run:
    with enter("load"):
        runner = Interpreter(model_content=content, num_threads=1).get_signature_runner(_SIGNATURE)
    described = signature.Signature(_SIGNATURE, torch.nn.Module(), args, kwargs)

    def arrays(inputs: Sequence[torch.Tensor]) -> dict[str, Any]:
        """The converter narrows 64-bit inputs."""
        given = dict(zip(described.flat_arg_names, inputs, strict=True))
        return {name: _array(given[name]).astype(spec["dtype"]) for name, spec in runner.get_input_details().items()}

    def run(inputs: Sequence[torch.Tensor]) -> list[torch.Tensor]:
        outputs = runner(**arrays(inputs))
        return [_tensor(outputs[f"output_{index}"]) for index in range(len(outputs))]

    first = arrays(pytree.tree_leaves(described.flat_args))
    with enter("run"):
        runner(**first)
    return run


def _array(value: torch.Tensor) -> Any:
    return (value.float() if value.dtype == torch.bfloat16 else value).detach().contiguous().numpy()


def _tensor(array: Any) -> torch.Tensor:
    is_bfloat16 = array.dtype.name == "bfloat16"  # which is not NumPy's own
    return torch.as_tensor(array.astype("float32")).bfloat16() if is_bfloat16 else torch.as_tensor(array)
