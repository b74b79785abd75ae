"""Exports one small program per feature of the .pt2 format, each with what PyTorch counts in it.

Usage: python -m opcompat_recorder.programs.fixtures [NAME...]
They go to analyzer-core's test resources, in a folder named for the installed PyTorch.
"""

import json
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.export import Dim, ExportedProgram, export

from opcompat_recorder.programs.facts import facts
from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, zeroed


class Function(nn.Module):
    def __init__(self, function: Callable[[Tensor], Any]) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: Tensor) -> Any:
        return self.function(x)


def convnet() -> ExportedProgram:
    layers = [nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.ReLU(inplace=True), nn.Flatten(), nn.Linear(144, 5)]
    return export(zeroed(nn.Sequential(*layers)), (torch.zeros(1, 3, 8, 8),))


def tied_weights() -> ExportedProgram:
    class Tied(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.embed = nn.Embedding(11, 4)
            self.head = nn.Linear(4, 11, bias=False)
            self.head.weight = self.embed.weight
            # Two halves of one storage share an entry in the archive, yet are not tied.
            self.left, self.right = (nn.Parameter(half) for half in torch.zeros(2, 3))

        def forward(self, ids: Tensor) -> Any:
            return self.head(self.embed(ids))

    return export(zeroed(Tied()), (torch.zeros(2, 3, dtype=torch.int64),))


def mixed_state() -> ExportedProgram:
    class Mixed(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.scale = nn.Parameter(torch.zeros(2, 4, dtype=torch.bfloat16))
            self.offset = nn.Parameter(torch.zeros((), dtype=torch.float64))
            self.codes = nn.Parameter(torch.zeros(4).to(torch.float8_e4m3fn), requires_grad=False)
            self.mask = nn.Buffer(torch.ones(4, dtype=torch.bool))
            self.cache = nn.Buffer(torch.zeros(2, 4), persistent=False)
            self.plain_attribute = torch.ones(4)

        def forward(self, x: Tensor) -> Tensor:
            return (x * self.scale + self.offset + self.codes.float() + self.cache) * self.mask + self.plain_attribute

    return export(Mixed(), (torch.zeros(2, 4),))


def dynamic_shapes() -> ExportedProgram:
    class Dynamic(nn.Module):
        def forward(self, x: Tensor, y: Tensor) -> tuple[Tensor, int]:
            return torch.cat([x.flatten(), y]), x.shape[0] * 2

    batch = Dim("batch", min=2, max=64)
    shapes = ({0: batch}, {0: 2 * batch + 1})
    return export(Dynamic(), (torch.zeros(3, 4), torch.zeros(7)), dynamic_shapes=shapes)


def data_dependent() -> ExportedProgram:
    return export(Function(torch.nonzero), (torch.ones(4),))


def cond() -> ExportedProgram:
    def branch(x: Tensor) -> Any:
        return torch.cond(x.sum() > 0, lambda t: t.sin(), lambda t: t.digamma().cos(), (x,))

    return export(Function(branch), (torch.ones(3),))


class Scores(NamedTuple):
    total: Tensor
    parts: list[Any]


def nested_io() -> ExportedProgram:
    class Nested(nn.Module):
        def forward(self, batch: dict[str, Any], scale: float, *, mode: str) -> Scores:
            total = batch["a"] + batch["b"][0] * scale
            return Scores(total, [total.argmax(), None, 3])

    torch.utils._pytree._register_namedtuple(Scores, serialized_type_name="fixtures.Scores")
    return export(Nested(), ({"a": torch.ones(2), "b": [torch.ones(2, dtype=torch.int32)]}, 2.5), {"mode": "fast"})


def mutation() -> ExportedProgram:
    class Stateful(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.steps = nn.Buffer(torch.zeros(1))
            self.cache = nn.Buffer(torch.zeros(2, 3))
            self.untouched = nn.Buffer(torch.zeros(3))

        def forward(self, x: Tensor, y: Tensor) -> Tensor:
            with torch.no_grad():
                count = self.steps.add_(1) * 2
            self.cache[0] = y
            x.mul_(2)
            return (x + self.untouched + count).relu_()

    return export(Stateful(), (torch.ones(3), torch.ones(3)))


def mutation_functionalized() -> ExportedProgram:
    return mutation().run_decompositions()


def multi_output() -> ExportedProgram:
    def body(x: Tensor) -> Tensor:
        first, _, third = x.split(2)
        return x.topk(2).values + first + third + x.split(6)[0].sum()

    return export(Function(body), (torch.ones(6),))


def argument_kinds() -> ExportedProgram:
    def body(x: Tensor) -> tuple[Tensor, ...]:
        return (
            x.masked_fill(x > 0, float("-inf")),
            torch.full((2, 3), 1.5, dtype=torch.float16, device="cpu"),
            x.clone(memory_format=torch.contiguous_format),
            torch.div(x, 2, rounding_mode="floor"),
            x[:, torch.zeros(1, dtype=torch.int64)],
            x * 2j,
        )

    return export(Function(body), (torch.ones(2, 3),))


@torch.library.custom_op("acme::soft_clip", mutates_args=())
def soft_clip(x: Tensor, limit: float) -> Tensor:
    return torch.tanh(x / limit) * limit


def custom_operator() -> ExportedProgram:
    soft_clip.register_fake(lambda x, limit: torch.empty_like(x))
    return export(Function(lambda x: soft_clip(x.relu(), 6.0)), (torch.ones(3),))


@torch.library.custom_op("acme::copy_into", mutates_args=("target",))
def copy_into(x: Tensor, target: Tensor) -> None:
    target.copy_(x)


@torch.library.custom_op("acme::copy_and_sum", mutates_args=("target",))
def copy_and_sum(x: Tensor, target: Tensor) -> Tensor:
    return target.copy_(x).sum()


def _writing_with(write: Callable[[Tensor, Tensor], Any]) -> ExportedProgram:
    def body(x: Tensor) -> Tensor:
        target = torch.zeros(3)
        write(x, target)
        return x + target.digamma()

    return export(Function(body), (torch.ones(3),))


def custom_mutation() -> ExportedProgram:
    return _writing_with(copy_into)


def custom_mutation_with_result() -> ExportedProgram:
    copy_and_sum.register_fake(lambda x, target: x.new_empty(()))
    return _writing_with(copy_and_sum)


def odd_names() -> ExportedProgram:
    model = nn.Sequential()
    model.add_module("größe_层", nn.Linear(2, 2))
    model.add_module("<b>a|b</b>", nn.Tanh())
    return export(zeroed(model), (torch.ones(2),))


def meta_device() -> ExportedProgram:
    with torch.device("meta"):
        model = nn.Sequential(nn.Embedding(600_000, 4096), nn.Linear(4096, 600_000))
        return export(model, (torch.zeros(1, 8, dtype=torch.int64),))


CASES = [
    convnet,
    tied_weights,
    mixed_state,
    dynamic_shapes,
    data_dependent,
    cond,
    nested_io,
    mutation,
    mutation_functionalized,
    multi_output,
    argument_kinds,
    custom_operator,
    custom_mutation,
    custom_mutation_with_result,
    odd_names,
    meta_device,
]


def main(names: list[str]) -> None:
    cases = {case.__name__: case for case in CASES}
    if unknown := sorted(set(names) - set(cases)):
        sys.exit(f"No such fixture: {', '.join(unknown)}. There are: {', '.join(cases)}.")
    version = ".".join(torch.__version__.split(".")[:2])
    folder = REPOSITORY / "analyzer-core" / "src" / "test" / "resources" / "programs" / f"torch-{version}"
    for name in names or cases:
        path = folder / f"{name}.pt2"
        save_deflated(cases[name](), path)
        path.with_suffix(".facts.json").write_text(json.dumps(facts(path), indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
