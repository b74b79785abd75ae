"""Random chains of operators. The seed decides them all, and a new seed gives programs that no fix was made for."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.export import Dim, ExportedProgram

from opcompat_recorder.differential.folder import COMPOSITION_PREFIX

_SHAPES = ((4, 6), (3, 4, 6), (2, 4, 6, 6), (2, 4, 8, 6))
_DTYPES = (*[torch.float32] * 6, torch.float16, torch.bfloat16)
_LONGEST_WEIGHT = 64
_MOST_ELEMENTS = 20_000


def _assigned(x: Tensor, index: Any, value: Any) -> Tensor:
    copy = x.clone()
    copy[index] = value
    return copy


def _without_grad(x: Tensor) -> Tensor:
    with torch.no_grad():
        return x.cos() * 2


class _Chain(torch.nn.Module):
    def __init__(self, steps: list[str], dtype: torch.dtype) -> None:
        super().__init__()
        self.steps = steps
        self.weight = torch.nn.Parameter(torch.linspace(0.1, 1, _LONGEST_WEIGHT, dtype=dtype), requires_grad=False)

    def forward(self, x: Tensor, y: Tensor) -> Tensor:
        names = {"torch": torch, "F": torch.nn.functional, "assigned": _assigned, "without_grad": _without_grad}
        for step in self.steps:
            reads = compile(step, "<step>", "eval").co_names
            if "y" in reads and (y.dim() != x.dim() or y.dtype != x.dtype or str(y.shape) != str(x.shape)):
                y = x + x
            weight = self.weight[: x.shape[-1]] if "w" in reads else None
            x = eval(step, names | {"x": x, "y": y, "w": weight})
        return x


def exporters(count: int, seed: int) -> Iterator[tuple[str, Callable[[], ExportedProgram]]]:
    for index in range(count):
        yield f"{COMPOSITION_PREFIX}{seed}-{index:03}", partial(_export, random.Random(f"{seed}-{index}"))


def _export(chance: random.Random) -> ExportedProgram:
    text = Path(__file__).with_name("expressions.txt").read_text(encoding="utf-8")
    everyday, rare = ([line for line in part.splitlines() if not line.startswith("#")] for part in text.split("\n\n"))
    torch.manual_seed(0)
    shape, length = chance.choice(_SHAPES), chance.randint(3, 6)
    dtype = chance.choice(_DTYPES)
    inputs = (torch.randn(shape, dtype=dtype), torch.randn(shape, dtype=dtype))
    steps: list[str] = []
    while len(steps) < length:
        longer = [*steps, chance.choice(everyday if chance.random() < 0.8 else rare)]
        steps = longer if _runs(longer, inputs) else steps
    # Half are static. In the others the batch, the last size or every size is dynamic.
    dynamic = chance.choice(([], [], [], [0], [len(shape) - 1], list(range(len(shape)))))
    sizes = (dict.fromkeys(dynamic, Dim.AUTO),) * 2 if dynamic else None
    return torch.export.export(_Chain(steps, dtype), inputs, dynamic_shapes=sizes, strict=False)


def _runs(steps: list[str], inputs: tuple[Tensor, Tensor]) -> bool:
    try:
        return 0 < _Chain(steps, inputs[0].dtype)(*inputs).numel() <= _MOST_ELEMENTS
    except Exception:
        return False
