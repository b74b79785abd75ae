"""Exports one small program per thing that decides a verdict, and notes what a real backend says of each.

Usage: python -m opcompat_recorder.programs.verdicts BACKEND
Programs that exist are kept. The answers go to answers.json beside them, in analyzer-core's test resources.
"""

import argparse
import json
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch._higher_order_ops.map import map as map_rows
from torch.export import Dim
from torch.nn import functional

from opcompat_recorder.backends import registry
from opcompat_recorder.programs.real_answers import ask
from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, zeroed

FOLDER = REPOSITORY / "analyzer-core/src/test/resources/verdicts"


class Case(nn.Module):
    def __init__(self, code: Callable[[Any, Tensor], Any]) -> None:
        super().__init__()
        self.code = code
        self.weight = nn.Parameter(torch.zeros(6))
        self.norm = nn.BatchNorm2d(2)
        self.layers = nn.Sequential(*(nn.Sequential(nn.Linear(6, 6), LogGamma()) for _ in range(3)))

    def forward(self, x: Tensor) -> Any:
        return self.code(self, x)


class LogGamma(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return torch.lgamma(x)


def dead_code(_: Case, x: Tensor) -> Tensor:
    torch.digamma(x)
    return x.cos()


def overwritten_constant(_: Case, x: Tensor) -> Tensor:
    table = torch.ones(3, 6)
    table[1] = x[0, 0, 0]
    return torch.digamma(table)


def earlier_view_of_overwritten(_: Case, x: Tensor) -> Tensor:
    table = torch.ones(3, 6)
    row = table[1]
    table.copy_(x[:, 0, 0])
    return x + torch.digamma(row)


def written_after_dropout(_: Case, x: Tensor) -> Tensor:
    row = torch.ones(6)
    functional.dropout(row, 0.5, training=False).add_(x[0, 0, 0])
    return x + torch.digamma(row)


def updated_buffer(case: Case, x: Tensor) -> Tensor:
    state = case.get_buffer("norm.running_var")
    earlier = torch.digamma(state).sum()
    state.add_(x[0, :, 0, 0])
    return x + earlier


def written_rows(_: Case, x: Tensor) -> Tensor:
    copy = x.cos()
    copy[1:] = 0
    return copy


def columns_by_data(x: Tensor, least: int) -> Tensor:
    count: Any = x.long().sum().clamp(least, 6).item()
    torch._check(count >= least)
    torch._check(count <= 6)
    return x[..., :count].cos()


def written_diagonal(_: Case, x: Tensor) -> Tensor:
    square = x[0, 0].cos()
    square.diagonal().add_(1)
    return square


def region(_: Case, x: Tensor) -> Tensor:
    with torch.no_grad(), torch.autocast("cpu", enabled=False):
        inner = torch.digamma(x)
    return inner + 1


def masked_attention(x: Tensor, bias: Tensor) -> Tensor:
    heads = x.transpose(1, 2)
    mask = bias[:2].expand(2, 2) * 2
    return functional.scaled_dot_product_attention(heads, heads, heads, mask).transpose(1, 2).reshape(3, 2, 36)


def assertion(_: Case, x: Tensor) -> Tensor:
    torch._assert_async((x >= 0).all(), "negative")
    return x.sqrt()


STATIC: dict[str, Callable[[Case, Tensor], Any]] = {
    "lowered_away": lambda case, x: case.norm(x).relu_().flatten(2).mul_(2).softmax(-1),
    "repeated_layers": lambda case, x: case.layers(x),
    "several_blockers": lambda _, x: torch.digamma(x).cummax(-1).values + torch.special.i0(x),
    "dead_code": dead_code,
    "read_for_its_shape": lambda _, x: x + torch.ones_like(torch.digamma(x)),
    "folded_constant": lambda case, x: x * torch.digamma(case.weight + 1),
    "overwritten_constant": overwritten_constant,
    "earlier_view_of_overwritten": earlier_view_of_overwritten,
    "written_after_dropout": written_after_dropout,
    "updated_buffer": updated_buffer,
    "written_diagonal": written_diagonal,
    "values_only": lambda _, x: x.max(1).values,
    "indices_too": lambda _, x: x.max(1).indices,
    "even_pooling": lambda _, x: functional.adaptive_max_pool2d(x, 3),
    "uneven_pooling": lambda _, x: functional.adaptive_max_pool2d(x, 4),
    "ceil_mode": lambda _, x: functional.avg_pool2d(x, 4, 3, ceil_mode=True),
    "bool_and": lambda _, x: (x > 0) & (x < 1),
    "integer_and": lambda _, x: x.long() & x.int().long(),
    "cast_to_double": lambda _, x: x.double().cos(),
    "complex_inside": lambda _, x: torch.fft.rfft(x).exp().abs(),
    "region": region,
    "branch": lambda _, x: torch.cond(x.sum() > 0, lambda y: y.sin(), lambda y: torch.digamma(y), (x,)),
    "assertion": assertion,
    "returns_constant": lambda _, x: (x.cos(), 3),
    "training_mode": lambda case, x: functional.dropout(case.norm.train()(x), 0.5),
    "trainable_mask": lambda case, x: masked_attention(x, case.weight),
    "frozen_mask": lambda case, x: masked_attention(x, case.weight.detach()),
    "unsupported_divisor": lambda _, x: x / torch.digamma(x),
    "weight_with_run_time_operand": lambda case, x: torch.digamma(case.weight / x),
    "dilated_pooling": lambda _, x: functional.max_pool1d(x.flatten(2), 2, dilation=2),
    "short_scatter": lambda _, x: x.scatter_add(0, x[:2].long(), x),
    "one_shared_head": lambda _, x: functional.scaled_dot_product_attention(x, x[:, :1], x[:, :1], x[:, :1] > 0),
    "read_by_a_reduction": lambda _, x: torch.digamma(x).std(0),
    "maybe_no_columns": lambda _, x: columns_by_data(x, 0),
    "some_columns": lambda _, x: columns_by_data(x, 1),
    "static_sort": lambda _, x: x.sort(0).values,
    "gather_from_a_slice": lambda case, x: case.layers[0][0](x)[..., :4].gather(2, x[:, :, :2, :4].long()),
    "gather_along_a_slice": lambda case, x: case.layers[0][0](x)[..., :4].gather(3, x[..., :2].long()),
    "view_of_mapped_rows": lambda _, x: map_rows(torch.cos, x).view(-1).sin(),
    "copy_of_mapped_rows": lambda _, x: map_rows(torch.cos, x).clone().view(-1).sin(),
}

WITH_DYNAMIC_BATCH: dict[str, Callable[[Case, Tensor], Any]] = {
    "size_arithmetic": lambda _, x: x.reshape(x.shape[0] * 2, -1) / x.shape[0],
    "dynamic_range": lambda _, x: x + torch.arange(x.shape[0])[:, None, None, None],
    "dynamic_variance": lambda _, x: x.var(-1, keepdim=True),
    "channels_last_pooling": lambda _, x: functional.adaptive_avg_pool2d(x.permute(0, 3, 1, 2), 1).cos(),
    "contiguous_pooling": lambda _, x: functional.adaptive_avg_pool2d(x, 1).cos(),
    "written_rows": written_rows,
    "dynamic_convolution": lambda case, x: functional.conv2d(x, case.weight.view(3, 2, 1, 1)),
    "circular_padding": lambda _, x: functional.pad(x, (1, 1, 1, 1), "circular"),
    "symbolic_factor": lambda _, x: x * (1 / x.shape[0]),
    "symbolic_exponent": lambda _, x: x ** (1 / x.shape[0]),
    "dynamic_sort": lambda _, x: x.sort(0).values,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", choices=registry.NAMES)
    backend = registry.load(parser.parse_args().backend)
    file = FOLDER / "answers.json"
    answers = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    for name, code in (STATIC | WITH_DYNAMIC_BATCH).items():
        path = FOLDER / f"{name}.pt2"
        if not path.exists():
            sizes = ({0: Dim.DYNAMIC},) if name in WITH_DYNAMIC_BATCH else None
            program = torch.export.export(zeroed(Case(code)), (torch.ones(3, 2, 6, 6),), dynamic_shapes=sizes)
            save_deflated(program, path)
        if "verdict" in (answer := ask(backend, path)):
            answers[f"{name} {backend.name}@{backend.version}"] = [answer["verdict"], *answer["causes"]]
    lines = (f"  {json.dumps(key)}: {json.dumps(answers[key])}" for key in sorted(answers))
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
