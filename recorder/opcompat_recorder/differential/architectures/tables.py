"""Models of rows of features."""

from random import Random

import torch
import torch.nn.functional as F  # noqa: N812
from torch import Tensor, nn

from opcompat_recorder.differential.architectures import model
from opcompat_recorder.differential.architectures.model import BATCH, VOCABULARY, WIDTH, Model, Net, dense, one_of


def mlp(chance: Random) -> Model:
    middle = one_of(
        chance,
        lambda net, x: net.hidden(x),
        lambda net, x: x + net.hidden(x),
        lambda net, x: F.silu(net.gate(x)) * net.hidden(x),
        lambda net, x: F.glu(torch.cat((net.gate(x), x), -1)),
        lambda net, x: torch.addmm(net.offset, x, net.matrix),
        lambda net, x: x @ net.matrix + net.offset,
    )
    finish = one_of(chance, torch.sigmoid, F.normalize, F.softplus, lambda x: x.softmax(-1), lambda x: x.argmax(-1))
    features = chance.choice((10, WIDTH, 2 * WIDTH))
    module = Net(
        lambda net, x: finish(net.out(middle(net, net.first(x)))),
        first=nn.Sequential(
            dense(chance, features), chance.choice((nn.BatchNorm1d(WIDTH), model.feature_norm(chance)))
        ),
        hidden=dense(chance),
        gate=nn.Linear(WIDTH, WIDTH, bias=False),
        matrix=nn.Parameter(torch.randn(WIDTH, WIDTH) / 8),
        offset=nn.Parameter(torch.randn(WIDTH)),
        out=nn.Linear(WIDTH, chance.randint(2, 8)),
    )
    return Model(module, (torch.randn(chance.randint(2, 5), features),), (BATCH,))


def recommender(chance: Random) -> Model:
    interact = one_of(
        chance,
        lambda net, rows, ids, x: rows.sum(1) * x,
        lambda net, rows, ids, x: rows.sum(1) ** 2 - (rows**2).sum(1) + x,
        lambda net, rows, ids, x: (torch.bmm(rows, x.unsqueeze(-1)).softmax(1) * rows).sum(1),
        lambda net, rows, ids, x: rows[:, 0] + net.bag(ids) + x,
        lambda net, rows, ids, x: torch.einsum("bfd,bd->bd", rows, x),
    )

    def compute(net: Net, ids: Tensor, numbers: Tensor) -> Tensor:
        return net.top(interact(net, net.table(ids), ids, net.bottom(numbers.abs().log1p()))).sigmoid()

    module = Net(
        compute,
        table=nn.Embedding(VOCABULARY, WIDTH),
        bag=nn.EmbeddingBag(VOCABULARY, WIDTH, mode=chance.choice(("sum", "mean"))),
        bottom=dense(chance, 6),
        top=nn.Sequential(dense(chance), nn.Linear(WIDTH, 1)),
    )
    ids = model.tokens(3, chance.randint(2, 5)).to(chance.choice((torch.int64, torch.int64, torch.int32)))
    return Model(module, (ids, torch.randn(3, 6)), (BATCH, BATCH))
