"""Failures that no single call shows, each found with one small program."""

import contextlib
import functools
import io
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.stages import Json, Limit, Refusal

_ATTENTION = "aten.scaled_dot_product_attention.default"
_CONSTANTS = {"none": None, "bool": True, "int": 3, "float": 0.5, "string": "text"}

# When PyTorch picks its fused CPU kernel. Its plain one keeps its layout when it is decomposed.
_FUSED = (
    "rank(query) == 4 and rank(key) == 4 and not dropout_p > 0 and size(query, -1) == size(value, -1)"
    " and size(query, 0) == size(key, 0) and rank(attn_mask) != 3 and not trainable(attn_mask)"
)
_VIEWS = {"view": "view view_as unflatten squeeze unsqueeze", "reshape": "reshape reshape_as flatten"}
_KEEP_THE_ORDER = "add add_ alias detach div div_ dropout mul mul_ sub to type_as"


class Program(torch.nn.Module):
    def __init__(self, code: Callable[[Tensor], Any]) -> None:
        super().__init__()
        self.code = code

    def forward(self, x: Tensor) -> Any:
        return self.code(x)


class Counter(torch.nn.Module):
    """Keeps a total from call to call, in a buffer or in a plain attribute."""

    def __init__(self, in_buffer: bool) -> None:
        super().__init__()
        self.total = torch.nn.Buffer(torch.ones(16)) if in_buffer else torch.ones(16)

    def forward(self, x: Tensor) -> Tensor:
        return x * self.total.add_(x[0, 0])


class _Returns(torch.nn.Module):
    def __init__(self, constant: Any) -> None:
        super().__init__()
        self.constant = constant

    def forward(self, x: Tensor) -> Any:
        return x.cos(), self.constant


class _BiasedAttention(torch.nn.Module):
    """Attention with a learned position bias, as in T5 and BEiT."""

    def __init__(self, trainable: bool) -> None:
        super().__init__()
        self.bias = torch.nn.Parameter(torch.zeros(1, 2, 3, 3), trainable)

    def forward(self, x: Tensor) -> Tensor:
        heads = x.view(2, 3, 2, 8).transpose(1, 2)
        attended = torch.nn.functional.scaled_dot_product_attention(heads, heads, heads, self.bias * 2)
        return attended.transpose(1, 2).reshape(2, 3, 16)


class _FlattenedAttention(torch.nn.Module):
    """Attention whose result has its batch and sequence merged, as in GPT-2."""

    def __init__(self, method: str) -> None:
        super().__init__()
        self.method = method

    def forward(self, x: Tensor) -> Tensor:
        heads = x.view(2, 3, 2, 8).transpose(1, 2)
        attended = torch.nn.functional.scaled_dot_product_attention(heads, heads, heads).transpose(1, 2)
        merged: Tensor = getattr(attended, self.method)(6, 16)
        return merged.cos()


def checks(backend: Backend) -> list[Json]:
    """The analyzer's named checks that the backend's decomposition calls for, with their settings."""
    found: list[Json] = []
    if kinds := [kind for kind, constant in _CONSTANTS.items() if _raises(backend, _Returns(constant))]:
        found.append({"name": "constant-outputs", "values": kinds})
    if _raises(backend, Counter(in_buffer=False)) and not _raises(backend, Counter(in_buffer=True)):
        found.append({"name": "mutated-constants"})
    if broken := [name for name in _VIEWS if _raises(backend, _FlattenedAttention(name))]:
        roles = {
            "attention": "scaled_dot_product_attention",
            "breaks": " ".join(_VIEWS[name] for name in broken),
            "reshapes": " ".join(_VIEWS.values()),
            "swaps": "transpose",
            "permutes": "permute",
            "keepsOrder": _KEEP_THE_ORDER,
        }
        operators = {role: [f"aten.{name}" for name in names.split()] for role, names in roles.items()}
        found.append({"name": "attention-views", "when": _FUSED, "operators": operators})
    return found


@functools.cache
def further_keys(backend: Backend) -> dict[str, Json]:
    """For the decomposition's lines."""
    # Such a mask makes PyTorch's passes disagree on the result's strides, which matters only to a later view.
    if not _raises(backend, _BiasedAttention(trainable=True)) or _raises(backend, _BiasedAttention(trainable=False)):
        return {}
    reason = "an error on a later view of the result; call requires_grad_(False) on the model before you export"
    return {
        _ATTENTION: {"refuses": [Limit(Refusal("lowering-fails", reason), "trainable(attn_mask)", False).as_json()]}
    }


def _raises(backend: Backend, module: torch.nn.Module) -> bool:
    inputs = (torch.ones(2, 3, 16),)
    try:  # an older export refuses some of these itself, and then no file can have them
        program = torch.export.export(module, inputs, strict=False)
        with contextlib.redirect_stdout(io.StringIO()):
            backend.lower(program, inputs)
    except Exception:
        return True
    return False
