"""Writes .pt2 files that are large in one direction, without PyTorch, which needs minutes to export such programs."""

import json
import zipfile
from pathlib import Path
from typing import Any


def _value(name: str) -> dict[str, Any]:
    return {"as_tensor": {"name": name}}


class Program:
    """A graph of calls on one-dimensional float tensors. Each method gives the name of the tensor that it adds."""

    def __init__(self) -> None:
        self._inputs: list[str] = []
        self._specs: list[dict[str, Any]] = []
        self._nodes: list[dict[str, Any]] = []
        self._tensors: dict[str, dict[str, Any]] = {}
        self._ranges: dict[str, dict[str, int]] = {}

    def input(self, most: int | None = None) -> str:
        """With `most`, its size is a symbol of its own."""
        size: dict[str, Any] = {"as_int": 4}
        if most:
            symbol = f"s{len(self._ranges)}"
            self._ranges[symbol] = {"min_val": 2, "max_val": most}
            size = {"as_expr": {"expr_str": f"Symbol('{symbol}', positive=True, integer=True)", "hint": size}}
        name = self._tensor("x", [size])
        self._inputs.append(name)
        self._specs.append({"user_input": {"arg": _value(name)}})
        return name

    def parameter(self, path: str) -> str:
        name = self._tensor("p", [{"as_int": 4}])
        self._inputs.append(name)
        self._specs.append({"parameter": {"arg": {"name": name}, "parameter_name": path}})
        return name

    def call(self, operator: str, *arguments: str, module: str = "", line: int = 1) -> str:
        """The line is one of `model.py`, whose text `source` gives."""
        name = self._tensor("y", self._tensors[arguments[0]]["sizes"])
        stack = "L__self__,,model.Net" + (f";L__self__{module},{module},model.Layer" if module else "")
        trace = f'File "model.py", line {line}, in forward\n    {_code(line)}'
        self._nodes.append(
            {
                "target": f"torch.ops.{operator}",
                "inputs": [
                    {"name": key, "arg": _value(each), "kind": 1}
                    for key, each in zip(("self", "other"), arguments, strict=False)
                ],
                "outputs": [_value(name)],
                "metadata": {"stack_trace": trace, "nn_module_stack": stack},
                "name": name,
            }
        )
        return name

    def save(self, file: Path, *outputs: str) -> Path:
        graph = {
            "inputs": [_value(name) for name in self._inputs],
            "outputs": [_value(name) for name in outputs],
            "nodes": self._nodes,
            "tensor_values": self._tensors,
        }
        signature = {
            "input_specs": self._specs,
            "output_specs": [{"user_output": {"arg": _value(name)}} for name in outputs],
        }
        program = {
            "graph_module": {"graph": graph, "signature": signature},
            "range_constraints": self._ranges,
            "schema_version": {"major": 8, "minor": 20},
        }
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("model/models/model.json", json.dumps(program))
        return file

    def _tensor(self, stem: str, sizes: list[dict[str, Any]]) -> str:
        name = f"{stem}{len(self._tensors)}"
        self._tensors[name] = {"dtype": 7, "sizes": sizes, "strides": [{"as_int": 1}]}
        return name


def source(lines: int) -> str:
    """The text of `model.py`."""
    return "".join(f"        {_code(line)}\n" for line in range(1, lines + 1))


def _code(line: int) -> str:
    return f"x = step(x, {line})"
