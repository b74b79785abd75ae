"""Writes the .pte files of the tests and the examples, and notes what the installed ExecuTorch says of them.

Usage: python -m opcompat_recorder.programs.pte
Run it with the oldest recorded ExecuTorch first: existing .pt2 files are kept, and only newer versions load older ones.
"""

import contextlib
import io
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from executorch.codegen.tools import gen_oplist
from executorch.exir import EdgeCompileConfig, ExecutorchBackendConfig, schema, to_edge_transform_and_lower
from executorch.exir._serialize._program import deserialize_pte_binary
from executorch.exir.passes.init_mutable_pass import InitializedMutableBufferPass
from executorch.exir.tensor import get_scalar_type
from torch import Tensor, nn
from torch.export import Dim, ExportedProgram, export
from torch.nn import functional

from opcompat_recorder.backends import registry
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.backends.executorch.delegation import Partitioner
from opcompat_recorder.backends.executorch.patterns import QuantizedLayer
from opcompat_recorder.backends.executorch.whole import RefusedError
from opcompat_recorder.programs import examples
from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, with_portable_frames, zeroed

FOLDER = REPOSITORY / "analyzer-core/src/test/resources/executorch"
EXAMPLE = REPOSITORY / "examples/src/main/assets/keyword_spotter.pte"


class Case(nn.Module):
    def __init__(self, code: Callable[[Any, Tensor], Any]) -> None:
        super().__init__()
        self.code = code
        self.conv = nn.Conv2d(2, 2, 3)
        self.norm = nn.BatchNorm2d(2)
        self.linear = nn.Linear(4, 3)
        self.quantized = QuantizedLayer(shape=(3, 6))
        self.register_buffer("total", torch.ones(4))

    def forward(self, x: Tensor) -> Any:
        return self.code(self, x)


def classifier(case: Case, x: Tensor) -> Any:
    scores = case.linear(case.conv(x).relu()).flatten(1)
    return {"scores": scores, "best": scores.argmax(-1)}


def attended(x: Tensor) -> Tensor:
    heads = x.view(-1, 6, 2, 6).transpose(1, 2)
    return functional.scaled_dot_product_attention(heads, heads, heads).transpose(1, 2)


def repeated(_: Case, x: Tensor, bound: int | None = None) -> Tensor:
    count: Any = x.long().sum().item()
    torch._check(count >= 2)
    if bound:
        torch._check(count <= bound)
    return torch.ones(count).cos()


def decided_by_data(_: Case, x: Tensor) -> Tensor:
    chosen = torch.cond(x.sum() > 0, lambda y: y.sin(), lambda y: y.cos(), (x,))
    return torch.cat([chosen, x])[:, :, x[0, 0, 0].long()].half()


PROGRAMS: dict[str, Callable[[Case, Tensor], Any]] = {
    "classifier": classifier,
    "delegated_whole": lambda case, x: case.linear(case.conv(x).relu()).sigmoid(),
    "quantized": lambda case, x: case.quantized(x),
    "residual_block": lambda case, x: case.norm(functional.conv2d(x, case.conv.weight, None, 1, 1)).add_(x).relu_(),
    "attention_viewed": lambda _, x: attended(x).contiguous().view(-1, 12).cos(),
    "attention_reshaped": lambda _, x: (attended(x) * 2).flatten(0, 1).cos(),
    "attention_cloned": lambda _, x: attended(x).clone(memory_format=torch.contiguous_format).view(-1, 12).cos(),
    "attention_heads_merged": lambda _, x: attended(x).contiguous().view(3, 6, 12).cos(),
    "attention_batch_of_one": lambda _, x: attended(x[:1]).contiguous().view(-1, 12).cos(),
    "bucketize": lambda _, x: torch.bucketize(x, torch.arange(3.0)),
    "batch_norm_training": lambda case, x: case.norm.train()(x),
    "dropout_left_on": lambda _, x: functional.dropout(x, 0.2, training=True),
    "unfold_then_add": lambda _, x: x.unfold(2, 2, 1) + 1,
    "layer_norm_half": lambda _, x: functional.layer_norm(x.half(), (6,)),
    "sort": lambda _, x: x.sort(-1).values,
    "complex_sum": lambda _, x: torch.fft.rfft(x) + 1,
    "two_sided_fft": lambda _, x: torch.view_as_real(torch.fft.fft(x)),
    "unbounded_result": repeated,
    "bounded_result": lambda case, x: repeated(case, x, 1000),
    "unbounded_batch": lambda _, x: x.cos(),
    "bounded_batch": lambda _, x: x.cos(),
}
_BATCHES = {"unbounded_batch": Dim.DYNAMIC, "bounded_batch": Dim("batch", max=8)}


# These turn on which kernel reads a channels-last tensor.
WITH_LAYOUTS: dict[str, tuple[Callable[[Case, Tensor], Any], torch.memory_format]] = {
    "channels_last_input": (lambda case, x: case.conv(x).cumsum(1).flatten(1), torch.channels_last),
    "channels_last_resize": (
        lambda _, x: functional.interpolate(x.permute(0, 3, 1, 2), size=4, mode="bicubic").permute(0, 2, 3, 1),
        torch.contiguous_format,
    ),
}


def exported(
    code: Callable[[Case, Tensor], Any], batch: Any = None, order: torch.memory_format = torch.contiguous_format
) -> ExportedProgram:
    torch.manual_seed(0)
    program = export(
        Case(code).eval(), (torch.ones(3, 2, 6, 6).to(memory_format=order),), dynamic_shapes=batch and ({0: batch},)
    )
    return with_portable_frames(program)


def linear_weights_apart(program: ExportedProgram) -> ExportedProgram:
    """Tags the linear layer's weights, so that a delegate leaves them to a .ptd file."""
    module = program.module()
    for node in module.graph.nodes:
        if node.op == "get_attr" and node.target.startswith("linear."):
            node.meta["custom"] = {"delegate_constant_tag": "weights"}
    return with_portable_frames(export(module, program.example_inputs[0]))


def files() -> Iterator[tuple[str, bytes]]:
    def written(program: Any, lowering: dict[str, Any] | None = None, **options: Any) -> bytes:
        edge = to_edge_transform_and_lower(program, **lowering or {})
        return bytes(edge.to_executorch(ExecutorchBackendConfig(**options)).buffer)

    yield "portable", written(exported(classifier, Dim("batch", max=8)))
    yield "delegated", written(exported(classifier), {"partitioner": [Partitioner()]})
    yield "external", written(exported(classifier), external_constants=True)
    yield "delegated_external", written(linear_weights_apart(exported(classifier)), {"partitioner": [Partitioner()]})
    methods = {
        "count": exported(lambda case, x: case.total.add_(x[0, 0, 0, :4]) * 2),
        "choose": exported(decided_by_data),
    }
    settings = {"constant_methods": {"sample_rate": 16000, "language": "en"}}
    yield "methods", written(methods, settings, passes=[InitializedMutableBufferPass(["total"])])
    unchecked = {"compile_config": EdgeCompileConfig(_check_ir_validity=False)}
    yield "no_kernel", written(exported(lambda _, x: torch.cummax(x, -1).values.cos()), unchecked, emit_stacktrace=True)


def facts(data: bytes) -> dict[str, Any]:
    """By ExecuTorch's own reader."""
    read = deserialize_pte_binary(data)
    program = getattr(read, "program", read)

    def tensor(value: Any) -> str:
        return f"{str(get_scalar_type(value.scalar_type)).removeprefix('torch.')}{list(value.sizes)}"

    def method(plan: Any) -> dict[str, Any]:
        values = [each.val for each in plan.values]
        steps = [each.instr_args for chain in plan.chains for each in chain.instructions]
        called = [plan.operators[each.op_index] for each in steps if isinstance(each, schema.KernelCall)]
        held = [
            v for v in values if getattr(v, "data_buffer_idx", 0) and not getattr(v.extra_tensor_info, "location", 0)
        ]
        stored = {(v.data_buffer_idx, not v.allocation_info): v for v in held}
        return {
            "inputs": [tensor(values[index]) for index in plan.inputs],
            "outputs": [tensor(values[index]) for index in plan.outputs if isinstance(values[index], schema.Tensor)],
            "kernels": [f"{each.name}.{each.overload}".rstrip(".") for each in called],
            "delegates": [
                f"{d.id} {len(program.backend_delegate_data[d.processed.index].data)}" for d in plan.delegates
            ],
            "constantBytes": sum(
                torch.empty(v.sizes, dtype=get_scalar_type(v.scalar_type)).nbytes for v in stored.values()
            ),
            "plannedBytes": sum(plan.non_const_buffer_sizes[1:]),
        }

    return {plan.name: method(plan) for plan in program.execution_plan}


def answer(backend: Backend, path: Path) -> str:
    """The verdict, and the stage that blocks."""
    program = torch.export.load(path)
    try:
        return "fallsBack" if backend.lower(program, program.example_inputs[0]).refusals else "runs"
    except RefusedError as error:
        return f"blocked {error.refusal.kind}"


def main() -> None:
    backends = [registry.load(name) for name in ("executorch", "executorch-xnnpack")]
    folder = FOLDER / backends[0].version
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files():
        (folder / f"{name}.pte").write_bytes(data)
        (folder / f"{name}.facts.json").write_text(json.dumps(facts(data)) + "\n", encoding="utf-8")
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
            gen_oplist.gen_oplist(Path(f"{name}.selected.yaml"), model_file_path=f"{name}.pte")
    lines = []
    for name, (code, order) in (
        {n: (code, torch.contiguous_format) for n, code in PROGRAMS.items()} | WITH_LAYOUTS
    ).items():
        if not (path := FOLDER / f"{name}.pt2").exists():
            save_deflated(exported(code, _BATCHES.get(name), order), path)
        lines += [f"{name} {each.name}@{each.version} {answer(each, path)}\n" for each in backends]
    (folder / "answers.txt").write_text("".join(lines), encoding="utf-8")
    spotter = export(zeroed(examples.KeywordSpotter(examples.MeanLevel())), (torch.zeros(1, examples.MEL_BANDS, 100),))
    EXAMPLE.parent.mkdir(parents=True, exist_ok=True)
    EXAMPLE.write_bytes(to_edge_transform_and_lower(spotter, partitioner=[Partitioner()]).to_executorch().buffer)


if __name__ == "__main__":
    main()
