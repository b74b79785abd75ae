"""Recurrent layers as loops. A sample shows one length unrolled, and XNNPACK gets new parts with every time step.

The loops are restated from PyTorch's decomposition, and each is used only if it gives the operators that that does.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import torch
from torch import nn

from opcompat_recorder import operators
from opcompat_recorder.backends.executorch.steps import call, is_real, let, repeat, sized
from opcompat_recorder.stages import Json

_PROJECTS = "size(hx[0], 2) != size(hx[1], 2)"


def _unary(name: str, function: str, operand: str) -> Json:
    return call(name, f"{function}.default", f"shape({operand})", self=operand)


def _binary(name: str, function: str, left: str, right: str) -> Json:
    return call(name, f"{function}.Tensor", f"shape({left})", self=left, other=right)


def _linear(name: str, operand: str, weight: str, bias: str) -> Json:
    shape = f"shape({operand})[:-1] + [size({weight}, 0)]"
    return call(name, "linear.default", shape, input=operand, weight=weight, bias=bias)


def _row(name: str, whole: str, index: str) -> list[Json]:
    rest = f"shape({whole})[1:]"
    return [
        call(name, "slice.Tensor", f"[1] + {rest}", self=whole, start=index, end=f"{index} + 1"),
        call(name, "squeeze.dims", rest, self=name, dim="[0]"),
    ]


def _gates(name: str, count: int, dim: int) -> Json:
    gate = f"tensor(dtype(input), shape({name})[:-1] + [width])"
    arguments = {"self": name, "split_sizes": f"[{', '.join(['width'] * count)}]", "dim": str(dim)}
    gives = f"[{', '.join([gate] * count)}]"
    return {"name": name, "op": "aten.split_with_sizes.default", "args": arguments, "gives": gives}


# A cell has `given`, the input's share of its gates, and `own`, the state's share. It sets `h`, and an LSTM's also `c`.
def _plain_cell(function: str) -> list[Json]:
    return [_binary("h", "add", "own", "given"), _unary("h", function, "h")]


def _gru_cell() -> list[Json]:
    return [
        _gates("given", 3, 1),
        _gates("own", 3, 2),
        *(
            step
            for at, gate in enumerate(("reset", "update"))
            for step in (_binary(gate, "add", f"own[{at}]", f"given[{at}]"), _unary(gate, "sigmoid", gate))
        ),
        _binary("new", "mul", "own[2]", "reset"),
        _binary("new", "add", "new", "given[2]"),
        _unary("new", "tanh", "new"),
        _binary("h", "sub", "h", "new"),
        _binary("h", "mul", "h", "update"),
        _binary("h", "add", "h", "new"),
    ]


def _lstm_cell() -> list[Json]:
    gates = {"enter": "sigmoid", "forget": "sigmoid", "new": "tanh", "leave": "sigmoid"}
    return [
        _binary("own", "add", "own", "given"),
        _gates("own", 4, 2),
        *(_unary(gate, function, f"own[{at}]") for at, (gate, function) in enumerate(gates.items())),
        _binary("c", "mul", "forget", "c"),
        _binary("new", "mul", "enter", "new"),
        _binary("c", "add", "c", "new"),
        _unary("h", "tanh", "c"),
        _binary("h", "mul", "leave", "h"),
        repeat(_PROJECTS, _linear("h", "h", "params[first + weights - 1]", "None")),
    ]


def _direction(cell: Sequence[Json], states: Mapping[str, str]) -> list[Json]:
    """One pass over the sequence `x`."""
    starts = (
        step
        for name, initial in states.items()
        for step in (
            *_row(name, initial, "at"),
            call(name, "unsqueeze.default", f"[1] + shape({name})", self=name, dim="0"),
        )
    )
    ends = (
        step
        for name in states
        for step in (
            call(name, "squeeze.dims", f"shape({name})[1:]", self=name, dim="[0]"),
            let(f"last_{name}", f"last_{name} + [{name}]"),
        )
    )
    return [
        let("at", "layer * ways + way"),
        let("first", "at * weights"),
        let("biases", "[None, None]"),
        repeat("has_biases", let("biases", "[params[first + 2], params[first + 3]]")),
        *starts,
        _linear("all_given", "x", "params[first]", "biases[0]"),
        repeat("way", call("all_given", "flip.default", "shape(all_given)", self="all_given", dims="[0]")),
        let("rows", "[]"),
        repeat(
            "size(x, 0)",
            *_row("given", "all_given", "time"),
            _linear("own", "h", "params[first + 1]", "biases[1]"),
            *cell,
            let("rows", "rows + [h]"),
            index="time",
        ),
        call("half", "cat.default", "[size(x, 0)] + shape(h)[1:]", tensors="rows"),
        let("halves", "halves + [half]"),
        *ends,
    ]


def _lowering(cell: Sequence[Json], states: Mapping[str, str]) -> Json:
    turn = call("x", "permute.default", "[size(x, 1), size(x, 0), size(x, 2)]", self="x", dims="[1, 0, 2]")
    both = call("x", "cat.default", "shape(x)[:2] + [size(x, 2) * 2]", tensors="halves", dim="2")
    steps = [
        let("working", "dtype(input)"),
        let("x", "input"),
        let("width", f"size({[*states.values()][-1]}, 2)"),
        let("ways", "1"),
        repeat("bidirectional", let("ways", "2")),
        let("weights", "2"),
        repeat("has_biases", let("weights", "4")),
        *([repeat(_PROJECTS, let("weights", "weights + 1"))] if "c" in states else []),
        *(let(f"last_{name}", "[]") for name in states),
        repeat("batch_first", turn),
        repeat(
            "num_layers",
            let("halves", "[]"),
            repeat("ways", *_direction(cell, states), index="way"),
            let("x", "halves[0]"),
            repeat("bidirectional", both),
            index="layer",
        ),
        repeat("batch_first", turn),
    ]
    for name, initial in states.items():
        flat = f"[product(shape({initial})[:2]), size({initial}, 2)]"
        steps.append(call(name, "cat.default", flat, tensors=f"last_{name}"))
        steps.append(call(name, "view.default", f"shape({initial})", self=name, size=f"shape({initial})"))
    return {"steps": steps, "returns": f"[x, {', '.join(states)}]"}


def _product(name: str, operand: str, weight: str, bias: str) -> list[Json]:
    """What a linear layer is decomposed to. A transposed input cannot be viewed as rows, and is multiplied by batch."""
    result, rows = f"shape({operand})[:2] + [size(turned, 1)]", f"product(shape({operand})[:2])"
    each = f"[size({operand}, 0)] + shape(turned)"
    is_turned = "batch_first and layer == 0 and size(x, 0) != 1 and size(x, 1) != 1" if operand == "x" else "False"

    flat = f"[{rows}, size(turned, 1)]"
    by_rows = (
        sized("left", "view", operand, f"[{rows}, size({operand}, 2)]"),
        repeat(f"{bias} == None", call("flat", "mm.default", flat, self="left", mat2="turned")),
        repeat(f"{bias} != None", call("flat", "addmm.default", flat, self=bias, mat1="left", mat2="turned")),
        sized(name, "view", "flat", result),
    )
    by_batch = (
        sized("left", "expand", operand, f"shape({operand})"),
        sized("left", "view", "left", f"shape({operand})"),
        sized("right", "expand", "turned", each),
        sized("right", "view", "right", each),
        call(name, "bmm.default", result, self="left", mat2="right"),
        sized(name, "view", name, result),
        repeat(f"{bias} != None", _binary(name, "add", name, bias)),
    )
    turn = call("turned", "permute.default", f"[size({weight}, 1), size({weight}, 0)]", self=weight, dims="[1, 0]")
    return [turn, repeat(f"not ({is_turned})", *by_rows), *([repeat(is_turned, *by_batch)] if operand == "x" else [])]


def _without_linear_layers(whole: Json) -> Json:
    steps = []
    for step in whole["steps"]:
        if step.get("op") == "aten.linear.default":
            steps += _product(step["name"], *step["args"].values())
        else:
            steps.append(_without_linear_layers(step) if "steps" in step else step)
    return whole | {"steps": steps}


class _Calling(nn.Module):
    """Calls a layer's operator itself, as PyTorch 2.9 does not export the layer."""

    def __init__(self, name: str, layer: Any) -> None:
        super().__init__()
        self.overload: Any = operators.find(name)
        self.weights = nn.ParameterList(layer.parameters())
        self.settings = (layer.bias, layer.num_layers, 0.0, False, layer.bidirectional, layer.batch_first)
        shape = (layer.num_layers * (1 + layer.bidirectional), 3 - layer.batch_first, layer.hidden_size)
        self.state = nn.Buffer(torch.zeros(shape))

    def forward(self, x: torch.Tensor) -> Any:
        initial = [self.state, self.state] if self.overload is torch.ops.aten.lstm.input else self.state
        return self.overload(x, initial, list(self.weights), *self.settings)


def _is_real(name: str, lowering: Json, layer: Callable[..., nn.Module], table: Mapping[Any, Any]) -> bool:
    for is_rich, batch_first in itertools.product((False, True), repeat=2):
        module = layer(5, 7, num_layers=1 + is_rich, bias=is_rich, bidirectional=is_rich, batch_first=batch_first)
        program = torch.export.export(_Calling(name, module), (torch.ones(2, 3, 5),))
        if not is_real(name, lowering, program, table):
            return False
    return True


def lowerings(table: Mapping[Any, Any]) -> dict[str, Json]:
    """By operator, for this table of decompositions."""
    restated: dict[str, tuple[Json, Callable[..., nn.Module]]] = {
        "aten.lstm.input": (_lowering(_lstm_cell(), {"h": "hx[0]", "c": "hx[1]"}), nn.LSTM),
        "aten.gru.input": (_lowering(_gru_cell(), {"h": "hx"}), nn.GRU),
        "aten.rnn_tanh.input": (_lowering(_plain_cell("tanh"), {"h": "hx"}), nn.RNN),
        "aten.rnn_relu.input": (_lowering(_plain_cell("relu"), {"h": "hx"}), partial(nn.RNN, nonlinearity="relu")),
    }
    if torch.ops.aten.linear.default in table:
        restated = {name: (_without_linear_layers(lowering), layer) for name, (lowering, layer) in restated.items()}
    return {name: lowering for name, (lowering, layer) in restated.items() if _is_real(name, lowering, layer, table)}
