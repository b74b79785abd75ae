"""Where Core ML holds a float16 tensor in float32, and the calls that then fail on operands of both kinds.

No call that is converted alone shows this. Each claim here is tried on small programs, and left out if it is false.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.export import ExportedProgram
from torch.nn import functional

from opcompat_recorder.backends.converters.toolchain import Toolchain
from opcompat_recorder.stages import Json, present
from opcompat_recorder.whole_programs import Program

_REASON = (
    "Core ML holds one of its float16 operands in float32 and another in float16, and they must have the same dtype."
)
_ADVICE = "Export the model in float32. coremltools then makes it float16 itself."
_BY_A_FLOAT = "kind(other) == 'float' or dtype(other) == 'float32'"
_HAS_A_BIAS = "kind(bias) == 'tensor'"
_LAYER = "input weight bias"


@dataclass(frozen=True)
class _Claim:
    operator: str
    code: Callable[[Tensor, Tensor], Any]
    """Makes the call on two float16 tensors of shape [2, 2, 2]."""
    when: str = ""
    arguments: str = ""

    def as_json(self) -> Json:
        return present({"operator": f"aten.{self.operator}", "when": self.when, "arguments": self.arguments.split()})


_WIDENS = (
    _Claim("add.Tensor", lambda x, _: x + 0.5, _BY_A_FLOAT),
    _Claim("sub.Tensor", lambda x, _: x - 0.5, _BY_A_FLOAT),
    _Claim("mul.Tensor", lambda x, _: x * 0.5, _BY_A_FLOAT),
    _Claim("rsub.Scalar", lambda x, _: 0.5 - x, _BY_A_FLOAT),
    _Claim("remainder.Scalar", lambda x, _: x % 0.5, _BY_A_FLOAT),
    _Claim("pow.Tensor_Scalar", lambda x, _: x**0.5, "kind(exponent) == 'float'"),
    _Claim("pow.Scalar", lambda x, _: 0.5**x, "kind(self) == 'float'"),
    _Claim("div.Tensor", lambda x, y: x / y),
    _Claim("div.Tensor_mode", lambda x, y: x.div(y, rounding_mode="floor")),
    _Claim("floor_divide.default", lambda x, y: x // y),
    _Claim("clamp.default", lambda x, _: x.clamp(min=0), "kind(min) != 'int' or kind(max) != 'int'"),
    _Claim("clip.default", lambda x, _: x.clip(min=0), "kind(min) != 'int' or kind(max) != 'int'"),
    _Claim("pad.default", lambda x, _: functional.pad(x[..., :1], (1, 0))),
    _Claim("constant_pad_nd.default", lambda x, _: torch.constant_pad_nd(x[..., :1], (1, 0))),
    _Claim("zeros.default", lambda x, _: torch.zeros(x.shape, dtype=x.dtype)),
    _Claim("ones_like.default", lambda x, _: torch.ones_like(x)),
    _Claim("full_like.default", lambda x, _: torch.full_like(x, 0.5), "kind(fill_value) == 'float'"),
    _Claim("randn_like.default", lambda x, _: torch.randn_like(x)),
    _Claim("new_zeros.default", lambda x, _: x.new_zeros(x.shape)),
    _Claim("new_full.default", lambda x, _: x.new_full(x.shape, 0.5), "kind(fill_value) == 'float'"),
    _Claim("linspace.default", lambda x, _: torch.linspace(0, 1, 8, dtype=x.dtype).view(x.shape)),
    _Claim("eye.default", lambda x, _: torch.eye(2, dtype=x.dtype).expand(x.shape)),
)
_FOLLOWS = (
    _Claim("type_as.default", lambda x, y: y.type_as(x), arguments="other"),
    _Claim("copy.default", lambda x, y: y.clone().copy_(x), arguments="src"),
    _Claim("expand_as.default", lambda x, y: x[:1].expand_as(y), arguments="self"),
    _Claim("view_as.default", lambda x, y: x.flatten().view_as(y), arguments="self"),
    _Claim("reshape_as.default", lambda x, y: x.flatten().reshape_as(y), arguments="self"),
)
_REFUSED = (
    _Claim("conv1d.default", lambda x, y: torch.conv1d(y, x, _bias()), _HAS_A_BIAS, _LAYER),
    _Claim("conv1d.padding", lambda x, y: torch.conv1d(y, x, _bias(), padding="valid"), _HAS_A_BIAS, _LAYER),
    _Claim("conv2d.default", lambda x, y: torch.conv2d(y[..., None], x[..., None], _bias()), _HAS_A_BIAS, _LAYER),
    _Claim(
        "conv2d.padding",
        lambda x, y: torch.conv2d(y[..., None], x[..., None], _bias(), padding="valid"),
        _HAS_A_BIAS,
        _LAYER,
    ),
    _Claim(
        "conv3d.default",
        lambda x, y: torch.conv3d(y[..., None, None], torch.ones(2, 2, 1, 1, 1).half(), _bias()),
        _HAS_A_BIAS,
        _LAYER,
    ),
    _Claim("conv_transpose1d.default", lambda x, y: torch.conv_transpose1d(y, x, _bias()), _HAS_A_BIAS, _LAYER),
    _Claim(
        "conv_transpose2d.input",
        lambda x, y: torch.conv_transpose2d(y[..., None], x[..., None], _bias()),
        _HAS_A_BIAS,
        _LAYER,
    ),
    _Claim(
        "scaled_dot_product_attention.default",
        lambda x, y: functional.scaled_dot_product_attention(y, x, x),
        "kind(scale) == 'none'",
        "query key value",
    ),
    _Claim("addmm.default", lambda x, y: torch.addmm(x[0], y[0], x[1]), arguments="self mat1 mat2"),
    _Claim("baddbmm.default", lambda x, y: torch.baddbmm(x, y, x), arguments="self batch1 batch2"),
    _Claim("einsum.default", lambda x, y: torch.einsum("bij,bkj->bik", x, y), arguments="tensors"),
    _Claim("outer.default", lambda x, y: torch.outer(x[0, 0], y[0, 0]), arguments="self vec2"),
    _Claim("stack.default", lambda x, y: torch.stack([x, y]), arguments="tensors"),
    _Claim("hstack.default", lambda x, y: torch.hstack([x, y]), arguments="tensors"),
    _Claim("mse_loss.default", lambda x, y: functional.mse_loss(x, y, reduction="none"), arguments="self target"),
    _Claim("scatter.src", lambda x, y: x.scatter(0, x.long(), y), arguments="self src"),
    _Claim("scatter_add.default", lambda x, y: x.scatter_add(0, x.long(), y), arguments="self src"),
    _Claim("index_put.default", lambda x, y: x.index_put((x[0, 0].long(),), y), arguments="self values"),
    _Claim("select_scatter.default", lambda x, y: x.select_scatter(y[0], 0, 0), arguments="self src"),
)


def check(toolchain: Toolchain) -> Json:
    """`torch.stack` takes only tensors of one dtype, and so tells which dtype Core ML gave a result."""

    def converts(code: Callable[[Tensor], Any]) -> bool:
        return not toolchain.stops_of([partial(_exported, code)])[0]

    def widens(code: Callable[[Tensor, Tensor], Any]) -> bool:
        return converts(lambda x: x * code(x, x)) and not converts(lambda x: torch.stack([x, code(x, x)]))

    def follows(code: Callable[[Tensor, Tensor], Any]) -> bool:
        return converts(lambda x: torch.stack([x, code(x, x * 0.5)]))

    def refused(code: Callable[[Tensor, Tensor], Any]) -> bool:
        return converts(lambda x: code(x, x.cos())) and not converts(lambda x: code(x, x * 0.5))

    calls = {"widens": _true(_WIDENS, widens), "follows": _true(_FOLLOWS, follows), "refused": _true(_REFUSED, refused)}
    return {"name": "widened-values", "values": ["float16"], "calls": calls, "reason": _REASON, "advice": _ADVICE}


def _true(claims: Sequence[_Claim], holds: Callable[[Callable[[Tensor, Tensor], Any]], bool]) -> list[Json]:
    return [each.as_json() for each in claims if holds(each.code)]


def _bias() -> Tensor:
    return torch.tensor([1, 2], dtype=torch.float16)


def _exported(code: Callable[[Tensor], Any]) -> ExportedProgram:
    return torch.export.export(Program(code), (torch.zeros(2, 2, 2, dtype=torch.float16),))
