"""Models that keep state between calls. The state is in the outermost module's buffers."""

from random import Random

import torch
import torch.nn.functional as F  # noqa: N812
from torch import Tensor, nn

from opcompat_recorder.differential.architectures import model
from opcompat_recorder.differential.architectures.model import LONGEST, WIDTH, Model, Net, one_of


def cached_attention(chance: Random) -> Model:
    def by_index(cache: Tensor, positions: Tensor, new: Tensor) -> None:
        cache[:, :, positions] = new

    def from_start(cache: Tensor, positions: Tensor, new: Tensor) -> None:
        start = positions[0].item()
        torch._check(start >= 0)
        torch._check(start + new.shape[2] <= cache.shape[2])
        cache.narrow(2, start, new.shape[2]).copy_(new)

    write = one_of(
        chance,
        by_index,
        from_start,
        lambda cache, positions, new: cache.index_copy_(2, positions, new),
        lambda cache, positions, new: cache.scatter_(2, positions.view(1, 1, -1, 1).expand_as(new), new),
    )

    def compute(net: Net, ids: Tensor, positions: Tensor) -> Tensor:
        q, k, v = (part.unflatten(-1, (2, -1)).transpose(1, 2) for part in net.qkv(ids).chunk(3, -1))
        write(net.keys, positions, k)
        write(net.values, positions, v)
        seen = torch.arange(2 * LONGEST) <= positions.unsqueeze(1)
        return net.out(F.scaled_dot_product_attention(q, net.keys, net.values, seen).transpose(1, 2).flatten(2))

    qkv = nn.Sequential(nn.Embedding(model.VOCABULARY, WIDTH), model.feature_norm(chance), nn.Linear(WIDTH, 3 * WIDTH))
    keys, values = (torch.zeros(1, 2, 2 * LONGEST, WIDTH // 2) for _ in range(2))
    module = Net(compute, qkv=qkv, keys=keys, values=values, out=model.dense(chance))
    length = chance.randint(1, 4)
    return Model(module, (model.tokens(1, length), torch.arange(length)), ({1: LONGEST}, {0: LONGEST}))


def streaming(chance: Random) -> Model:
    def left_context(net: Net, x: Tensor) -> Tensor:
        window = torch.cat((net.state[1:], x))
        net.state.copy_(window)
        return net.conv(window.t()[None]).flatten(1)

    def recurrent(net: Net, x: Tensor) -> Tensor:
        hidden = net.cell(x, net.state[:1])
        net.state[:1] = hidden
        return hidden

    def smoothed(net: Net, x: Tensor) -> Tensor:
        return x - net.state.mul_(0.9).add_(x, alpha=0.1)

    def ring(net: Net, x: Tensor) -> Tensor:
        net.state.index_copy_(0, net.step % 3, x)
        net.step.add_(1)
        return net.state.mean(0, keepdim=True)

    remember = one_of(chance, left_context, recurrent, smoothed, ring)
    module = Net(
        lambda net, x: net.out(remember(net, net.first(x))),
        state=one_of(chance, torch.zeros, torch.zeros, torch.randn)(3, WIDTH),
        step=torch.zeros(1, dtype=torch.int64),
        first=model.dense(chance),
        conv=nn.Conv1d(WIDTH, WIDTH, 3, groups=chance.choice((1, WIDTH))),
        cell=one_of(chance, nn.GRUCell, nn.RNNCell)(WIDTH, WIDTH),
        out=nn.Linear(WIDTH, 2),
    )
    return Model(module, (torch.randn(1, WIDTH),))
