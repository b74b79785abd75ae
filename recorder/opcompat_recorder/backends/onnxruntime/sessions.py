"""Makes real sessions from models of one node."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import onnxruntime
from onnx import ModelProto, helper

from opcompat_recorder.backends.onnxruntime.schemas import ELEMENT_TYPES, Schema

_OLD_IR = 8
_BY_TYPE = {"INT": 1, "INTS": [1], "FLOAT": 1.0, "FLOATS": [1.0], "STRING": "a", "STRINGS": ["a"]}
_SHAPES: Mapping[str, Mapping[str, list[int]]] = {
    "CenterCropPad": {"input_data": [2, 2], "shape": [2]},
    "DepthToSpace": {"input": [1, 4, 2, 2]},
    "SpaceToDepth": {"input": [1, 4, 2, 2]},
    "Attention": {name: [1, 2, 2, 4] for name in "QKV"},
    "RotaryEmbedding": {"X": [1, 2, 2, 4], "cos_cache": [1, 2, 2], "sin_cache": [1, 2, 2]},
    "RMSNormalization": {"X": [2, 2], "scale": [2]},
    "LayerNormalization": {"X": [2, 2], "Scale": [2]},
    "CausalConvWithState": {"input": [1, 2, 4], "weight": [2, 1, 2]},
    "LinearAttention": {name: [1, 2, 4] for name in ("query", "key", "value")},
}
"""The bodies of these functions are built from their inputs' shapes."""
_EMPTY_WITHOUT_OPTIONALS = ("Clip",)
_ATTRIBUTES: Mapping[str, Mapping[str, Any]] = {"LinearAttention": {"update_rule": "linear"}}

onnxruntime.set_default_logger_severity(4)


@dataclass(frozen=True)
class Outcome:
    error: str = ""

    @property
    def lacking(self) -> str | None:
        """The operator that the runtime found no kernel for, which may be one inside a function."""
        found = re.search(
            r"Could not find an implementation for (?:the node )?\W*(\w+)\("
            r"|Failed to find kernel for (?:[\w.]*\.)?(\w+)\(",
            self.error,
        )
        return found and (found[1] or found[2])


def load(model: ModelProto) -> Outcome:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        onnxruntime.InferenceSession(
            model.SerializeToString(), options, ["CPUExecutionProvider"], enable_fallback=False
        )
    except Exception as error:
        return Outcome(str(error))
    return Outcome()


def one_node(schema: Schema, dtypes: Mapping[str, str], **attributes: Any) -> ModelProto:
    """The node has only the inputs and outputs that it must have. `dtypes` goes by type parameter."""
    shapes = {} if schema.domain else _SHAPES.get(schema.name, {})
    needed = [each for each in schema.inputs if not each.optional or schema.name in _EMPTY_WITHOUT_OPTIONALS]
    given = [each for at, each in enumerate(needed) if not (at and each.mixed)]
    inputs = [
        (helper.make_tensor_value_info if each.is_tensor else helper.make_tensor_sequence_value_info)(
            each.name, ELEMENT_TYPES[dtypes.get(each.parameter) or min(each.types)], shapes.get(each.name)
        )
        for each in given
    ]
    names = [each.name if each in given else "" for each in schema.inputs]
    while names and not names[-1]:
        names.pop()
    outputs = [f"result{at}" for at, each in enumerate(schema.outputs) if at == 0 or not each.optional]
    required = {name: _BY_TYPE[kind] for name, kind in schema.required if kind in _BY_TYPE}
    if schema.outputs[0].parameter in dtypes and all(each.parameter != schema.outputs[0].parameter for each in given):
        wanted = ELEMENT_TYPES[dtypes[schema.outputs[0].parameter]]
        required |= dict.fromkeys(schema.attributes & {"to", "dtype", "output_datatype", "output_dtype"}, wanted)
    if schema.name == "SequenceMap":
        item, copy = (
            helper.make_tensor_value_info(name, ELEMENT_TYPES[dtypes[given[0].parameter]], None) for name in "ab"
        )
        required["body"] = helper.make_graph([helper.make_node("Identity", ["a"], ["b"])], "body", [item], [copy])
    settings = required | dict(_ATTRIBUTES.get(schema.name, {})) | attributes
    node = helper.make_node(schema.name, names, outputs, domain=schema.domain, **settings)
    graph = helper.make_graph([node], "probe", inputs, list(map(helper.make_empty_tensor_value_info, outputs)))
    opsets = {"": 17} | {schema.domain: schema.opset}
    return helper.make_model(
        graph, ir_version=_OLD_IR, opset_imports=[helper.make_opsetid(*each) for each in opsets.items()]
    )


@functools.cache
def newest_version(domain: str | None) -> int:
    """The last opset of a domain that the runtime takes; with None, the last IR version."""
    value = helper.make_tensor_value_info("x", ELEMENT_TYPES["float32"], [1])
    graph = helper.make_graph([], "probe", [value], [value])
    for version in range(_OLD_IR if domain is None else 1, 100):
        opsets = {"": 17} | ({} if domain is None else {domain: version})
        imports = [helper.make_opsetid(*each) for each in opsets.items()]
        if load(
            helper.make_model(graph, ir_version=version if domain is None else _OLD_IR, opset_imports=imports)
        ).error:
            return version - 1
    raise ValueError(f"The runtime takes every version of {domain}")
