"""Fused attention, restated. Its dtype, mask and shared heads each add steps, in more ways than fitting tells apart."""

import itertools
from collections.abc import Mapping
from typing import Any

import torch
from torch import nn

from opcompat_recorder.backends.executorch.steps import call, is_real, let, repeat, sized
from opcompat_recorder.stages import Json

_NAME = "aten.scaled_dot_product_attention.default"
_FUSED = (
    "ranks([query, key]) == [4, 4] and shape(key) == shape(value) and size(query, 0) == size(key, 0)"
    " and (enable_gqa or size(query, 1) == size(key, 1)) and dropout_p == 0 and not channels_last(inputs)"
    " and (attn_mask == None or rank(attn_mask) in [2, 4])"
)
_IS_16_BIT = "dtype(query) in ['bfloat16', 'float16']"
_ROWS, _COLUMNS = "size(query, 2)", "size(key, 2)"
_SQUARE, _SCORES = f"[{_ROWS}, {_COLUMNS}]", f"shape(query)[:3] + [{_COLUMNS}]"
_BOOL, _LONG, _CONTIGUOUS = "'bool'", "'int64'", "'contiguous_format'"


def _additive(kept: str) -> list[Json]:
    return [
        call("lowest", "scalar_tensor.default", "[]", s="-1e999", dtype="working"),
        call("zero", "scalar_tensor.default", "[]", s="0.0", dtype="working"),
        call("mask", "where.self", f"shape({kept})", condition=kept, self="zero", other="lowest"),
    ]


def _causal_mask() -> list[Json]:
    return [
        call("ones", "full.default", _SQUARE, _BOOL, size=_SQUARE, fill_value="True", dtype=_BOOL),
        call("columns", "arange.start_step", f"[{_COLUMNS}]", _LONG, start="0", end=_COLUMNS),
        call("columns", "unsqueeze.default", f"[1, {_COLUMNS}]", _LONG, self="columns", dim="-2"),
        call("rows", "arange.start_step", f"[{_ROWS}]", _LONG, start="0", end=_ROWS),
        call("rows", "unsqueeze.default", f"[{_ROWS}, 1]", _LONG, self="rows", dim="-1"),
        call("past", "sub.Tensor", _SQUARE, _LONG, self="columns", other="rows"),
        call("past", "le.Scalar", _SQUARE, _BOOL, self="past", other="0"),
        call("past", "logical_and.default", _SQUARE, _BOOL, self="past", other="ones"),
        *_additive("past"),
    ]


def _for_every_head(name: str) -> list[Json]:
    copies = "shape(key)[:2] + [unknown] + shape(key)[2:]"
    return [
        call(name, "unsqueeze.default", "shape(key)[:2] + [1] + shape(key)[2:]", self=name, dim="2"),
        sized(name, "expand", name, copies),
        call(name, "clone.default", copies, self=name, memory_format=_CONTIGUOUS),
        sized(name, "view", name, "shape(query)[:2] + shape(key)[2:]"),
    ]


def _product(name: str, left: str, right: str, shape: str) -> list[Json]:
    batch = "[product(shape(query)[:2])]"
    flattened = (
        step
        for each in (left, right)
        for step in (
            sized(each, "expand", each, f"shape({each})"),
            sized(each, "view", each, f"{batch} + shape({each})[2:]"),
        )
    )
    result = f"{batch} + [size({left}, 1), size({right}, 2)]"
    return [*flattened, call(name, "bmm.default", result, self=left, mat2=right), sized(name, "view", name, shape)]


def _softmax() -> list[Json]:
    """A row that is masked altogether gives zeros."""
    rows = "shape(query)[:3] + [1]"
    return [
        call("weights", "_softmax.default", _SCORES, self="scores", dim="-1", half_to_float="False"),
        call("masked", "eq.Scalar", _SCORES, _BOOL, self="scores", other="-1e999"),
        call("masked", "logical_not.default", _SCORES, _BOOL, self="masked"),
        call("masked", "any.dim", rows, _BOOL, self="masked", dim="-1", keepdim="True"),
        call("masked", "logical_not.default", rows, _BOOL, self="masked"),
        call("zeros", "full_like.default", _SCORES, self="weights", fill_value="0"),
        call("weights", "where.self", _SCORES, condition="masked", self="zeros", other="weights"),
    ]


def _lowering() -> Json:
    operands = {"q": "query", "k": "key", "v": "value"}
    widened = (call(name, "_to_copy.default", f"shape({name})", self=name, dtype="working") for name in operands)
    by_position = f"[{_ROWS}] + shape(query)[:2] + shape(query)[3:]"
    steps = [
        let("working", "dtype(query)"),
        let("mask", "attn_mask"),
        *(let(name, argument) for name, argument in operands.items()),
        repeat("dtype(attn_mask) == 'bool'", *_additive("attn_mask")),
        repeat(_IS_16_BIT, let("working", "'float32'"), *widened),
        call("q", "mul.Scalar", "shape(q)", self="q", other="0.5"),
        repeat("is_causal", *_causal_mask()),
        repeat("size(query, 1) != size(key, 1)", *_for_every_head("k"), *_for_every_head("v")),
        call("k", "permute.default", "shape(k)[:2] + [size(k, 3), size(k, 2)]", self="k", dims="[0, 1, 3, 2]"),
        call("k", "mul.Scalar", "shape(k)", self="k", other="0.5"),
        *_product("scores", "q", "k", _SCORES),
        repeat("mask != None", call("scores", "add.Tensor", _SCORES, self="scores", other="mask")),
        *_softmax(),
        *_product("y", "weights", "v", "shape(query)"),
        let("working", "dtype(query)"),
        repeat(_IS_16_BIT, call("y", "_to_copy.default", "shape(query)", self="y", dtype="working")),
        call("y", "permute.default", by_position, self="y", dims="[2, 0, 1, 3]"),
        call("y", "clone.default", by_position, self="y", memory_format=_CONTIGUOUS),
        call("y", "permute.default", "shape(query)", self="y", dims="[1, 2, 0, 3]"),
    ]
    return {"when": _FUSED, "steps": steps, "returns": "y"}


class _Attending(nn.Module):
    def forward(self, query: torch.Tensor, key: torch.Tensor, mask: Any, is_causal: bool) -> Any:
        return nn.functional.scaled_dot_product_attention(query, key, key, mask, is_causal=is_causal, enable_gqa=True)


def lowerings(table: Mapping[Any, Any]) -> dict[str, Json]:
    """Empty if this table of decompositions does otherwise."""
    lowering = _lowering()
    for dtype, heads in ((torch.float32, 4), (torch.float16, 2)):
        masks = (torch.ones(2, 1, 5, 7, dtype=torch.bool), torch.ones(5, 7, dtype=dtype))
        for mask, is_causal in ((None, False), (None, True), *itertools.product(masks, [False])):
            inputs = (torch.ones(2, 4, 5, 8, dtype=dtype), torch.ones(2, heads, 7, 8, dtype=dtype), mask, is_causal)
            if not is_real(_NAME, lowering, torch.export.export(_Attending(), inputs), table):
                return {}
    return {_NAME: lowering}
