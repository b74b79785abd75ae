"""Writes the `.onnx` fixtures, with the `onnx` package's counts and the installed ONNX Runtime's answer to each.

Usage: python -m opcompat_recorder.programs.onnx_files    (once in each version's environment; it needs no PyTorch)
"""

# ruff: noqa: E501
# A small model reads best on one line.

import json
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
import onnx
from onnx import GraphProto, ModelProto, helper, numpy_helper, parser

from opcompat_recorder.backends.onnxruntime.schemas import dtype_of
from opcompat_recorder.differential import onnx_files

FIXTURES = Path(__file__).parents[3] / "analyzer-core/src/test/resources/onnx"

_BRANCHES = """g ({0}[2] x, bool c) => ({0}[2] y) {{
    y = If(c) <then_branch = t () => ({0}[2] a) {{ a = Erf(x) }}, else_branch = e () => ({0}[2] b) {{ b = Neg(x) }}> }}"""
_FUNCTION = """g (float[2] x) => (float[2] y) {{ y = local.Through <to = {}> (x) }}
    <domain: "local", opset_import: ["": 17]>
    Through <to> (a) => (b) {{ c = Cast <to: int = @to> (a)  d = Erf(c)  b = Cast <to = 1> (d) }}"""
_TEXTS = {
    "float16_conv": (17, "g (float16[batch, 1, 4] x) => (float16[batch, 1, ?] y) <float16[1, 1, 1] w = {0}> { y = Conv(x, w) }"),
    "float64_conv": (17, "g (double[1, 1, 4] x) => (double[1, 1, 4] y) <double[1, 1, 1] w = {0}> { y = Conv(x, w) }"),
    "float64_gelu": (20, "g (double[2] x) => (double[2] y) { y = Gelu(x) }"),
    "gelu_too_early": (17, "g (float[2] x) => (float[2] y) { y = Gelu(x) }"),
    "inferred_bfloat16": (17, "g (float[2] x) => (float[2] y) { a = Cast <to = 16> (x)  b = Add(a, a)  y = Cast <to = 1> (b) }"),
    "unsorted": (17, "g (float[2] x) => (float[2] y) { y = Neg(b)  b = Abs(a)  a = Relu(x) }"),
    "unread_node": (17, "g (float[2] x, bfloat16[2] z) => (float[2] y) { unread = Add(z, z)  y = Relu(x) }"),
    "mixed_dtypes": (17, "g (float[2] x, float16[2] z) => (float[2] y) { y = Add(x, z) }"),
    "misdeclared": (17, "g (float[2] x) => (float16[2] y) { y = Relu(x) }"),
    "opset_22": (22, "g (float[2] x) => (float[2] y) { y = Relu(x) }"),
    "global_lp_pool_22": (22, "g (float[1, 1, 2] x) => (float[1, 1, 1] y) { y = GlobalLpPool(x) }"),
    "batch_first_gru": (17, "g (float[1, 1, 1] x, float[1, 3, 1] w) => (float[1, 1, 1, 1] y) { y = GRU <hidden_size = 1, layout = 1> (x, w, w) }"),
    "branches": (17, _BRANCHES.format("float")),
    "float64_branches": (17, _BRANCHES.format("double")),
    "function": (17, _FUNCTION.format(10)),
    "float64_function": (17, _FUNCTION.format(11)),
    "loop": (17, """g (int64 n, float[2] x) => (float[2] y) {
        a = Loop(n, "", x) <body = b (int64 i, bool c, float[2] v) => (bool d, float[2] w) { d = Identity(c)  w = Neg(v) }>
        y = Relu(a) }"""),
    "sequence": (17, "g (seq(float[2]) items, int64 at) => (float[2] y) { a = SequenceAt(items, at)  y = Relu(a) }"),
    "contrib": (17, "g (float[2] x) => (float[2] y) { a = com.microsoft.Gelu(x)  y = Relu(a) }"),
    "classifier": (17, """g (float[n, 1] x) => (string[n] label, seq(map(string, float)) scores) {
        label, p = ai.onnx.ml.LinearClassifier <classlabels_strings = ["a", "b"], coefficients = [0.0, 0.0], intercepts = [0.0, 0.0]> (x)
        scores = ai.onnx.ml.ZipMap <classlabels_strings = ["a", "b"]> (p) }"""),
    "custom": (17, "g (float[2] x) => (float[2] y) { y = com.acme.SoftClip(x) }"),
    "custom_untyped": (17, "g (float[2] x) => (float[2] y) { a = com.acme.SoftClip(x)  b = Relu(a)  y = Neg(b) }"),
}  # fmt: skip


def _parsed(opset: int, text: str) -> ModelProto:
    domains = [f'"{name}": 1' for name in ("local", "com.microsoft", "ai.onnx.ml", "com.acme") if f"{name}." in text]
    imports = ", ".join([f'"": {opset}', *domains])
    return parser.parse_model(f"<ir_version: 8, opset_import: [{imports}]> {text}")


def _write_models() -> None:
    for name, (opset, text) in _TEXTS.items():
        onnx.save(_parsed(opset, text), FIXTURES / f"{name}.onnx")
    model = _parsed(17, "g (float[batch, 8] x) => (float[batch, 8] y) { y = MatMul(x, w) }")
    model.graph.node[0].input[1] = "head.weight"
    model.graph.node[0].name = "/blocks/blocks.0/head/MatMul"
    model.graph.initializer.append(numpy_helper.from_array(numpy.zeros((8, 8), numpy.float32), "head.weight"))
    model.graph.initializer.append(helper.make_tensor("packed", onnx.TensorProto.INT8, [3], [0, 0, 0]))
    (FIXTURES / "external.data").unlink(missing_ok=True)
    onnx.save(model, FIXTURES / "external.onnx", save_as_external_data=True, location="external.data", size_threshold=0)


def _graphs(graph: GraphProto) -> Iterator[GraphProto]:
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            for body in [attribute.g] if attribute.HasField("g") else attribute.graphs:
                yield from _graphs(body)


def counts_of(file: Path) -> dict[str, Any]:
    """With the keys and spellings of `opcompat inspect`."""
    model = onnx.load(file, load_external_data=False)
    graphs = list(_graphs(model.graph))
    nodes = [node for holder in (*graphs, *model.functions) for node in holder.node]
    parameters = Counter[str]()
    for tensor in (tensor for graph in graphs for tensor in graph.initializer):
        parameters[dtype_of(onnx.TensorProto.DataType.Name(tensor.data_type).lower())] += math.prod(tensor.dims)
    operators = Counter(".".join(filter(None, ("onnx", node.domain, node.op_type))) for node in nodes)
    return {"parameters": dict(sorted(parameters.items())), "operators": dict(sorted(operators.items()))}


def main() -> None:
    FIXTURES.mkdir(exist_ok=True)
    _write_models()
    file = FIXTURES / "expected.json"
    expected = json.loads(file.read_bytes()) if file.exists() else {}
    for model in sorted(FIXTURES.glob("*.onnx")):
        answer = onnx_files.answer_to(model)
        release = ".".join(answer["versions"][onnx_files.JUDGE].split(".")[:2])
        verdicts = expected.get(model.name, {}).get("verdicts", {}) | {release: answer["verdict"]}
        expected[model.name] = counts_of(model) | {"verdicts": dict(sorted(verdicts.items()))}
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in sorted(expected.items())]
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
