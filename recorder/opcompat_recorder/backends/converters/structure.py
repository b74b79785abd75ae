"""The calls that give no tensor of their own, and so cannot be probed: control flow, assertions and arithmetic."""

import math
import operator
from typing import Any

import torch

from opcompat_recorder import operators
from opcompat_recorder.backends.converters.toolchain import Toolchain
from opcompat_recorder.observing.batch import Batch
from opcompat_recorder.samples import scripts

_BINARY = "add sub mul floordiv truediv mod pow eq ne lt le gt ge and_ or_ lshift rshift"
_FUNCTIONS = (
    *(getattr(operator, name) for name in _BINARY.split()),
    *(torch.sym_max, torch.sym_min, operator.neg, operator.pos, torch.sym_not, torch.sym_float, torch.sym_int),
    *(torch.sym_ite, torch.sym_sqrt, math.floor, math.ceil, math.trunc, round),
)
ARITHMETIC: dict[str, Any] = {operators.name_of(each): each for each in _FUNCTIONS}
"""Python's functions, which a program calls on its dynamic sizes."""


def is_wrapper(name: str) -> bool:
    """Whether it holds a graph, or opens a tensor subclass."""
    return name.startswith(("higher_order.", "export."))


def is_bookkeeping(name: str) -> bool:
    """Whether having a converter is all there is to the operator."""
    return name.startswith(("aten.sym_", "aten._assert_", "operator.")) or is_wrapper(name) or name in ARITHMETIC


def wrappers_taken(toolchain: Toolchain) -> list[str]:
    """Those with which a small program passes. What is in their bodies is judged like any other call."""
    tried = [each for each in scripts.scripted() if is_wrapper(each.operator)]
    stops = toolchain.stops_of([Batch([each]).export for each in tried])
    return [each.operator for each, stop in zip(tried, stops, strict=True) if not stop]
