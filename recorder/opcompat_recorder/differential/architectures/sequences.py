"""Models of text, sound and other sequences."""

from random import Random

import torch
import torch.nn.functional as F  # noqa: N812
from torch import Tensor, nn

from opcompat_recorder.differential.architectures import model
from opcompat_recorder.differential.architectures.model import BATCH, LONGEST, WIDTH, Model, Net, one_of


def _sequence_model(chance: Random, module: nn.Module) -> Model:
    return Model(module, (torch.randn(2, chance.randint(3, 4), WIDTH),), (chance.choice((BATCH, {1: LONGEST})),))


def text_classifier(chance: Random) -> Model:
    pool = one_of(
        chance,
        lambda net, x, kept: x.masked_fill(~kept, -1e4).amax(1),
        lambda net, x, kept: (x * kept).sum(1) / kept.sum(1).clamp(min=1),
        lambda net, x, kept: net.conv(x.transpose(1, 2)).relu().max(-1).values,
        lambda net, x, kept: x[torch.arange(x.shape[0]), kept.sum((1, 2)) - 1],
        lambda net, x, kept: (x[..., :1].softmax(1) * x).sum(1),
    )
    module = Net(
        lambda net, ids: net.out(pool(net, net.body(ids), (ids != 0).unsqueeze(-1))),
        body=nn.Sequential(nn.Embedding(model.VOCABULARY, WIDTH, 0), model.feature_norm(chance), model.dense(chance)),
        conv=nn.Conv1d(WIDTH, WIDTH, 3, padding=1),
        out=nn.Linear(WIDTH, 3),
    )
    return Model(module, (model.tokens(2, chance.randint(4, 9)),), (chance.choice((BATCH, {1: LONGEST})),))


def rnn(chance: Random) -> Model:
    directions = chance.choice((1, 1, 2))
    kind = one_of(chance, nn.LSTM, nn.LSTM, nn.GRU, nn.GRU, nn.RNN)
    read = one_of(chance, lambda y: y[:, -1], lambda y: y.mean(1), lambda y: y)
    module = Net(
        lambda net, x: net.out(read(net.recurrent(x)[0])),
        recurrent=kind(WIDTH, WIDTH // directions, batch_first=True, bidirectional=directions == 2),
        out=nn.Sequential(nn.Linear(WIDTH, 4), one_of(chance, nn.Identity, nn.LogSoftmax)(-1)),
    )
    return _sequence_model(chance, module)


def attention(chance: Random) -> Model:
    if chance.random() < 0.3:
        function, first = chance.choice(("relu", "gelu")), chance.random() < 0.5
        layer = nn.TransformerEncoderLayer(WIDTH, 2, WIDTH, activation=function, batch_first=True, norm_first=first)
        return _sequence_model(chance, Net(lambda net, x: net.layer(x), layer=layer))

    def causal(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        future = torch.ones(q.shape[2], q.shape[2], dtype=torch.bool).triu(1)
        return (q @ k.transpose(2, 3) * 0.25).masked_fill(future, float("-inf")).softmax(-1) @ v

    attend = one_of(
        chance,
        causal,
        F.scaled_dot_product_attention,
        lambda q, k, v: F.scaled_dot_product_attention(q, k, v, is_causal=True),
        lambda q, k, v: F.scaled_dot_product_attention(q, k[:, :1], v[:, :1], enable_gqa=True),
        lambda q, k, v: torch.einsum("bhqd,bhkd->bhqk", q, k).float().softmax(-1).to(v.dtype) @ v,
    )

    def compute(net: Net, x: Tensor) -> Tensor:
        q, k, v = net.qkv(net.norm(x)).unflatten(-1, (3, 2, -1)).permute(2, 0, 3, 1, 4).unbind()
        return x + net.out(attend(q, k, v).transpose(1, 2).flatten(2))

    qkv = nn.Linear(WIDTH, 3 * WIDTH, bias=chance.random() < 0.5)
    return _sequence_model(chance, Net(compute, norm=model.feature_norm(chance), qkv=qkv, out=model.dense(chance)))


def audio_front_end(chance: Random) -> Model:
    is_centered = chance.random() < 0.5

    def stft(net: Net, wave: Tensor) -> Tensor:
        # PyTorch has no 16-bit FFT on the CPU.
        return torch.stft(wave.float(), 32, 16, window=net.window.float(), center=is_centered, return_complex=True)

    power = one_of(
        chance,
        lambda net, wave: stft(net, wave).abs() ** 2,
        lambda net, wave: torch.view_as_real(stft(net, wave)).square().sum(-1),
        lambda net, wave: torch.fft.rfft((wave.unfold(1, 32, 16) * net.window).float()).abs().transpose(1, 2),
        lambda net, wave: net.filters(wave.unsqueeze(1)).square(),
        lambda net, wave: net.filters((wave[:, 1:] - 0.97 * wave[:, :-1]).unsqueeze(1)).abs(),
    )
    compress = one_of(chance, torch.log1p, lambda x: x.clamp(min=1e-4).log10(), lambda x: (x + 1e-4).log())
    module = Net(
        lambda net, wave: net.out(compress(net.mel @ power(net, wave).to(wave.dtype))),
        window=torch.hann_window(32),
        mel=torch.rand(8, 17),
        filters=nn.Conv1d(1, 17, 32, 16, bias=False),
        out=nn.Sequential(nn.Conv1d(8, 4, 3), model.activation(chance)),
    )
    return Model(module, (torch.randn(2, chance.choice((160, 256))),), (chance.choice((BATCH, {1: 1024})),))


def temporal_conv(chance: Random) -> Model:
    dilation = chance.choice((1, 2, 4))
    first = nn.Sequential(
        one_of(chance, nn.ZeroPad1d, nn.ZeroPad1d, nn.ReflectionPad1d, nn.ReplicationPad1d)((2 * dilation, 0)),
        nn.Conv1d(8, 8, 3, dilation=dilation, groups=chance.choice((1, 8))),
        chance.choice((nn.BatchNorm1d(8), nn.BatchNorm1d(8), nn.GroupNorm(1, 8), nn.Identity())),
        model.activation(chance),
    )
    last = chance.choice(
        (
            nn.ConvTranspose1d(8, 2, 4, 2, 1),
            nn.Sequential(nn.MaxPool1d(2), nn.Conv1d(8, 2, 1)),
            nn.Sequential(nn.Conv1d(8, 4, 1), nn.GLU(1), nn.AvgPool1d(2)),
            nn.Sequential(nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(8, 2)),
            nn.Sequential(nn.Upsample(scale_factor=2, mode=chance.choice(("nearest", "linear"))), nn.Conv1d(8, 1, 3)),
        )
    )
    module = Net(lambda net, x: net.last(x + net.first(x)), first=first, last=last)
    return Model(module, (torch.randn(2, 8, chance.choice((12, 20))),), (chance.choice((BATCH, {2: 64})),))
