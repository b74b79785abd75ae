"""The table by which the `.onnx` reader names a node's inputs and infers the dtypes of its outputs.

An output lists where its dtype may come from, and the first that is known counts: an input's name, `@attribute`,
`=dtype`, `?attribute=dtype` if the node has that attribute, or `body+N` for its subgraph's outputs from the Nth on.
"""

import functools
from collections.abc import Mapping, Sequence

from opcompat_recorder import rule_file
from opcompat_recorder.backends.onnxruntime.schemas import Formal, Schema, schemas
from opcompat_recorder.stages import Json, present

FILE = rule_file.RESOURCES / "onnx/signatures.json"

_FLOAT = ("@dtype", "=float32")
_LIKE = ("@dtype", "#0")
_WINDOW = ("@output_datatype", "=float32")
_STASHED = ("@stash_type", "=float32")
_QUANTIZED = ("@output_dtype", "=uint8")
_LABELS = ("?classlabels_strings=string", "=int64")
_SCALARS = {"float": "float32", "int": "int64", "string": "string"}

_NOT_FROM_INPUTS: Mapping[str, Sequence[str]] = {
    "Cast": ("@to",),
    "BitCast": ("@to",),
    "Constant": ("@value", "@sparse_value", *(f"?value_{k}{s}={v}" for k, v in _SCALARS.items() for s in ("", "s"))),
    "ConstantOfShape": ("@value", "=float32"),
    "RandomNormal": _FLOAT,
    "RandomUniform": _FLOAT,
    "SequenceEmpty": _FLOAT,
    "EyeLike": _LIKE,
    "RandomNormalLike": _LIKE,
    "RandomUniformLike": _LIKE,
    "Bernoulli": _LIKE,
    "Multinomial": ("@dtype", "=int32"),
    "BlackmanWindow": _WINDOW,
    "HammingWindow": _WINDOW,
    "HannWindow": _WINDOW,
    "MelWeightMatrix": _WINDOW,
    "LayerNormalization": _STASHED,
    "SimplifiedLayerNormalization": _STASHED,
    "QuantizeLinear": _QUANTIZED,
    "DequantizeLinear": ("@output_dtype", "#1"),
    "If": ("body+0",),
    "Loop": ("body+1",),
    "Scan": ("body+0",),
    "SequenceMap": ("body+0",),
    "Optional": ("#0", "@type"),
    **dict.fromkeys(
        ("OptionalGetElement", "SequenceAt", "SequenceConstruct", "SplitToSequence", "ConcatFromSequence"), ("#0",)
    ),
    "ai.onnx.ml.CastMap": ("?cast_to:TO_STRING=string", "?cast_to:TO_INT64=int64", "=float32"),
    "ai.onnx.ml.CategoryMapper": ("?X:string=int64", "?X:int64=string"),
    "ai.onnx.ml.LabelEncoder": (
        "@values_tensor",
        "?values_strings=string",
        "?values_floats=float32",
        "?values_int64s=int64",
        "?X:string=int64",
        "?X:int64=string",
    ),
    "ai.onnx.ml.DictVectorizer": tuple(
        f"?X:map({key},{value})={value}"
        for key in ("string", "int64")
        for value in ("float32", "float64", "int64", "string")
    ),
    "ai.onnx.ml.LinearClassifier": _LABELS,
    "ai.onnx.ml.SVMClassifier": _LABELS,
    "ai.onnx.ml.TreeEnsembleClassifier": _LABELS,
    "ai.onnx.ml.ZipMap": ("?classlabels_strings=map(string,float32)", "=map(int64,float32)"),
    "com.microsoft.QuantizeLinear": _QUANTIZED,
    "com.microsoft.MatMulInteger16": ("?A:int16=int32", "?B:int16=int32", "=uint32"),
    **dict.fromkeys(
        (
            "com.microsoft.GridSample",
            "com.microsoft.MultiHeadAttention",
            "com.microsoft.DecoderMaskedMultiHeadAttention",
        ),
        ("#0",),
    ),
    "com.microsoft.MurmurHash3": ("?positive:0=int32", "=uint32"),
    "com.microsoft.QGemm": ("=float32",),
    "com.microsoft.ReduceSumInteger": ("?data:uint8=uint32", "=int32"),
}
"""Restated from the operators' inference functions, which are C++. `#N` is the Nth input, and `?name:value=dtype`
asks for an attribute's text or an input's dtype. The differential command's node tests hold the standard ones."""


def write() -> None:
    """The table only grows, so record the newest runtime first. An older one adds what has since been dropped."""
    table = rule_file.read(FILE) if FILE.exists() else {}
    for operator, versions in schemas().items():
        known = table.setdefault(operator, [])
        for schema in versions:
            earlier = [each for each in known if each["since"] <= schema.since]
            line = _line(schema)
            is_new = not earlier or (
                earlier[-1]["since"] < schema.since and earlier[-1] | {"since": schema.since} != line
            )
            if is_new and not schema.deprecated and not any(each["since"] > schema.since for each in earlier):
                known.insert(len(earlier), line)
    rule_file.write(FILE, {operator: lines for operator, lines in table.items() if lines})


def input_names(schema: Schema) -> list[str]:
    """As the reader names them, which may be as a newer runtime does."""
    names = [each for each in _table()[schema.operator] if each["since"] <= schema.since][-1].get("inputs", [])
    return [*names, *(formal.name for formal in schema.inputs[len(names) :])]


@functools.cache
def _table() -> Json:
    return rule_file.read(FILE)


def _line(schema: Schema) -> Json:
    return {"since": schema.since} | present(
        {
            "inputs": [formal.name for formal in schema.inputs],
            "variadic": any(formal.variadic for formal in schema.inputs),
            "outputs": [_sources(schema, formal) for formal in schema.outputs],
        }
    )


def _sources(schema: Schema, output: Formal) -> list[str]:
    if len(output.types) == 1:
        return [f"={next(iter(output.types))}"]
    alike = [
        each for each in schema.inputs if each.parameter == output.parameter and not each.mixed and not output.mixed
    ]
    names = [each.name for each in alike]
    if any(not each.optional for each in alike):
        return names
    restated = _NOT_FROM_INPUTS.get(schema.operator.removeprefix("onnx."), ())
    inputs = {f"#{position}": each.name for position, each in enumerate(schema.inputs)}
    return names + [inputs.get(source, source) for source in restated]
