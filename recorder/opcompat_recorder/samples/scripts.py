"""Small programs for the operators that only `torch.export` itself writes: regions, control flow and assertions."""

import contextlib
import importlib
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.samples.sample import Dynamic, Sample

aten = torch.ops.aten


def _under(context: Callable[[], contextlib.AbstractContextManager[Any]]) -> Callable[[Tensor], Tensor]:
    def run(x: Tensor) -> Tensor:
        with context():
            y = x.sin()
        return y.cos()

    return run


def _after(statement: Callable[[Tensor], Any]) -> Callable[[Tensor], Tensor]:
    def run(x: Tensor) -> Tensor:
        statement(x)
        return x.cos()

    return run


def _control(module: str) -> Any:
    return getattr(importlib.import_module(f"torch._higher_order_ops.{module}"), module)


def _count(x: Tensor) -> Any:
    return x.long().sum().item()


_SCRIPTS: dict[str, Callable[[Tensor], Any]] = {
    "higher_order.wrap_with_set_grad_enabled": _under(torch.no_grad),
    "higher_order.wrap_with_autocast": _under(lambda: torch.autocast("cpu", enabled=False)),
    "higher_order.cond": lambda x: torch.cond(x.sum() > 0, lambda y: y.sin(), lambda y: y.cos(), (x,)),
    # As in a model, the loop counts its steps, and its body reads a tensor that it does not carry.
    "higher_order.while_loop": lambda x: torch.while_loop(
        lambda step, y: step < 3, lambda step, y: (step + 1, y * x), (torch.zeros((), dtype=torch.int64), x.cos())
    )[1],
    "higher_order.map_impl": lambda x: _control("map")(lambda row: row.sin(), x),
    "higher_order.scan": lambda x: _control("scan")(lambda kept, row: (kept + row, kept * row), x[0].clone(), x),
    "aten._assert_async.default": _after(lambda x: aten._assert_async.default(x.sum() > 0)),
    "aten._assert_async.msg": _after(lambda x: aten._assert_async.msg(x.sum() > 0, "positive")),
    "aten._assert_scalar.default": _after(lambda x: torch._check(_count(x) >= 0)),
    "aten._assert_tensor_metadata.default": _after(lambda x: aten._assert_tensor_metadata(x, dtype=x.dtype)),
    "aten._print.default": _after(lambda x: aten._print("text")),
}

_WITH_DYNAMIC_SIZES: dict[str, Callable[[Tensor], Any]] = {
    "aten.sym_size.int": lambda x: x + x.shape[0],
    "aten.sym_numel.default": lambda x: x + x.numel(),
    "aten.sym_stride.int": lambda x: x + x.stride(0),
}


def _inner_tensor(x: Tensor) -> Tensor:
    """As a weight that torchao has quantized is read."""
    inner: Tensor = x.a
    return inner.cos()


def scripted() -> list[Sample]:
    """Each tells only what becomes of its one operator: whether it stays, and whether the backend then takes it."""
    arguments = {"x": torch.ones(3, 4)}
    pair = importlib.import_module("torch.testing._internal.two_tensor").TwoTensor(torch.ones(3), torch.ones(3))
    return [
        Sample("export.access_subclass_inner_tensor.default", {"x": pair}, constant=("x",), script=_inner_tensor),
        *(
            Sample(name, arguments, dynamic=dynamic, script=script)
            for scripts, dynamic in ((_SCRIPTS, Dynamic.NOTHING), (_WITH_DYNAMIC_SIZES, Dynamic.EVERY_SIZE))
            for name, script in scripts.items()
        ),
    ]
