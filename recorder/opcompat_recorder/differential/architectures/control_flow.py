"""Layers inside `cond`, `while_loop` and `map`, and sizes that depend on data."""

from random import Random
from typing import Any

import torch
from torch import Tensor, nn
from torch._higher_order_ops.map import map as map_rows

from opcompat_recorder.differential.architectures import model
from opcompat_recorder.differential.architectures.model import BATCH, WIDTH, Model, Net, dense, one_of


def _around_layers(chance: Random, compute: Any) -> Model:
    """`compute` gets two layers that keep their input's shape."""
    if chance.random() < 0.6:
        first, second, example = dense(chance), nn.Sequential(dense(chance), model.feature_norm(chance)), (3, 2, WIDTH)
        return Model(Net(compute, first=first, second=second), (torch.randn(example),), (BATCH,))
    first, second = (nn.Sequential(nn.Conv2d(4, 4, 3, padding=1), model.activation(chance)) for _ in range(2))
    return Model(Net(compute, first=first, second=second), (torch.randn(3, 4, 6, 6),), (BATCH,))


def cond(chance: Random) -> Model:
    test = one_of(chance, lambda x: x.mean() > 0, lambda x: x.abs().amax() < 2, lambda x: (x > 1).any())
    other = one_of(chance, lambda net, x: net.second(x), lambda net, x: x.clone(), lambda net, x: x * 0.5)

    def compute(net: Net, x: Tensor) -> Tensor:
        x = net.first(x)
        return torch.cond(test(x), lambda y: net.second(y) + y, lambda y: other(net, y), (x,))

    return _around_layers(chance, compute)


def while_loop(chance: Random) -> Model:
    rounds = chance.randint(2, 4)
    goes_on = one_of(chance, lambda step, x: step < rounds, lambda step, x: (step < rounds) & (x.abs().mean() > 0.01))

    def compute(net: Net, x: Tensor) -> Tensor:
        start = (torch.zeros((), dtype=torch.int64), net.first(x))
        return torch.while_loop(goes_on, lambda step, y: (step + 1, net.second(y)), start)[1]

    return _around_layers(chance, compute)


def mapped(chance: Random) -> Model:
    finish = one_of(chance, lambda net, x: x, lambda net, x: x.mean(0), lambda net, x: net.second(x))
    return _around_layers(chance, lambda net, x: finish(net, map_rows(lambda row: net.first(row[None])[0], x)))


def data_dependent(chance: Random) -> Model:
    def prefix(net: Net, x: Tensor, kept: Tensor) -> Tensor:
        length = kept.sum().item()
        torch._check(length >= 0)
        torch._check(length <= x.shape[0])
        return net.expert(x[:length])

    def routed(net: Net, x: Tensor, kept: Tensor) -> Tensor:
        rows = kept.nonzero()[:, 0]
        return x.index_add(0, rows, net.expert(x[rows]))

    select = one_of(
        chance,
        prefix,
        routed,
        lambda net, x, kept: net.expert(x[kept]),
        lambda net, x, kept: net.expert(x)[kept].sum(0),
        lambda net, x, kept: x.index_select(0, torch.where(kept)[0]).softmax(-1),
        lambda net, x, kept: x[:, 0].masked_select(kept),
        lambda net, x, kept: x.argmax(-1).unique_consecutive(),
        lambda net, x, kept: net.expert(x).repeat_interleave(kept.long() + 1, dim=0),
    )

    def compute(net: Net, x: Tensor, scores: Tensor) -> Tensor:
        return select(net, net.first(x), scores > 0.4)

    module = Net(compute, first=dense(chance), expert=dense(chance))
    return Model(module, (torch.randn(6, WIDTH), torch.linspace(0, 1, 6)), (BATCH, BATCH))
