"""Failures that no single call shows, each found with one small program."""

import contextlib
import io
from typing import Any

import torch
from torch import Tensor

from opcompat_recorder import channels_last
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.fitting.entry import FailureRule
from opcompat_recorder.observing.observation import Failure

_ATTENTION = "aten.scaled_dot_product_attention.default"
_CONSTANTS = {"none": None, "bool": True, "int": 3, "float": 0.5, "string": "text"}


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


def traits(backend: Backend) -> dict[str, Any]:
    """The kinds of Python constant that a program cannot return, and the calls that fail on attention's result."""
    found = {
        "refusedOutputs": [kind for kind, constant in _CONSTANTS.items() if _raises(backend, _Returns(constant))],
        "brokenByAttention": [name for name in ("view", "reshape") if _raises(backend, _FlattenedAttention(name))],
    }
    return {key: value for key, value in found.items() if value}


def rules(backend: Backend) -> list[tuple[str, FailureRule]]:
    """Each with the saved operator that it is for."""
    found = channels_last.rules(backend)
    # Such a mask makes PyTorch's passes disagree on the result's strides, which matters only to a later view.
    if _raises(backend, _BiasedAttention(trainable=True)) and not _raises(backend, _BiasedAttention(trainable=False)):
        reason = "an error on a later view of the result; call requires_grad_(False) on the model before you export"
        failure = Failure(_ATTENTION, "lowering-fails", reason)
        found.append((_ATTENTION, FailureRule(failure, "trainable(attn_mask)", sure=False)))
    return found


def add(further: list[tuple[str, FailureRule]], entries: dict[str, dict[str, Any]]) -> None:
    """To the operator's own line, and to its line in each variant."""
    for operator, rule in further:
        for name in [name for name in entries if name.endswith(operator)]:
            entries[name]["failures"] = [*entries[name].get("failures", []), rule.as_json()]


def _raises(backend: Backend, module: torch.nn.Module) -> bool:
    inputs = (torch.ones(2, 3, 16),)
    program = torch.export.export(module, inputs, strict=False)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            backend.lower(program, inputs)
    except Exception:
        return True
    return False
