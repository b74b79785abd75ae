"""Convolutional networks, and the code that teams put before and after them."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import torch
import torch.nn.functional as F  # noqa: N812
from torch import Tensor, nn
from torchvision import ops

from opcompat_recorder.differential.architectures.model import BATCH, WIDTH, Model, Net, activation, one_of


def image_model(chance: Random, module: nn.Module, channels: int = 3) -> Model:
    side = chance.choice((12, 16, 24))
    bounds = chance.choice((BATCH, BATCH, {2: 64, 3: 64}))
    # Export fixes a size of 1.
    batch = 2 if bounds == BATCH else 1
    return Model(module, (torch.randn(batch, channels, side, side + chance.choice((0, 4))),), (bounds,))


def _block(chance: Random, inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    kernel, dilation = chance.choice(((1, 1), (3, 1), (3, 1), (3, 1), (5, 1), (3, 2)))
    conv = nn.Conv2d(
        inputs,
        outputs,
        kernel,
        stride,
        padding="same" if stride == 1 and chance.random() < 0.15 else dilation * (kernel // 2),
        dilation=dilation,
        groups=chance.choice((1, 2, inputs)) if outputs % inputs == 0 and inputs % 2 == 0 else 1,
        bias=chance.random() < 0.6,
        padding_mode=chance.choice((*["zeros"] * 12, "reflect", "replicate")),
    )
    norms = (*[nn.BatchNorm2d] * 5, *[nn.Identity] * 3, partial(nn.GroupNorm, 2), nn.InstanceNorm2d)
    return nn.Sequential(conv, one_of(chance, *norms)(outputs), activation(chance))


def _pool(chance: Random) -> nn.Module:
    return chance.choice(
        (
            nn.MaxPool2d(2),
            nn.MaxPool2d(3, 2, 1),
            nn.MaxPool2d(3, 2, ceil_mode=True),
            nn.AvgPool2d(2),
            nn.AvgPool2d(3, 2, 1, count_include_pad=False),
        )
    )


def conv_net(chance: Random) -> Model:
    squeeze = one_of(
        chance,
        lambda x: F.adaptive_avg_pool2d(x, 1).flatten(1),
        lambda x: x.mean((2, 3)),
        lambda x: x.amax((2, 3)),
        lambda x: F.adaptive_max_pool2d(x, 1).flatten(1),
        lambda x: x.flatten(2).mean(-1),
    )
    body = nn.Sequential(_block(chance, 3, 8, chance.randint(1, 2)), _pool(chance), _block(chance, 8, WIDTH))
    head = nn.Sequential(nn.Dropout(), nn.Linear(WIDTH, 5), one_of(chance, nn.Identity, nn.Softmax, nn.LogSoftmax)(1))
    return image_model(chance, Net(lambda net, x: net.head(squeeze(net.body(x))), body=body, head=head))


def residual_net(chance: Random) -> Model:
    join = one_of(
        chance,
        lambda net, x, y: F.relu(x + y),
        lambda net, x, y: x + y * net.gate(F.adaptive_avg_pool2d(y, 1)),
        lambda net, x, y: x * net.gate(y.mean((2, 3), keepdim=True)),
        lambda net, x, y: torch.cat((x, y), 1),
        lambda net, x, y: torch.cat((x.chunk(2, 1)[0], y[:, 4:]), 1),
        lambda net, x, y: x + 0.2 * y,
    )

    def compute(net: Net, x: Tensor) -> Tensor:
        x = net.stem(x)
        return join(net, x, net.branch(x))

    gate = nn.Sequential(nn.Conv2d(8, 8, 1), one_of(chance, nn.Sigmoid, nn.Hardsigmoid)())
    return image_model(chance, Net(compute, stem=_block(chance, 3, 8, 2), branch=_block(chance, 8, 8), gate=gate))


def unet(chance: Random) -> Model:
    enlarge = one_of(
        chance,
        lambda net, x, size: F.interpolate(x, size, mode="nearest"),
        lambda net, x, size: F.interpolate(x, size, mode="bilinear"),
        lambda net, x, size: F.interpolate(x, size, mode="bilinear", align_corners=True),
        lambda net, x, size: net.up(x),
    )

    def compute(net: Net, x: Tensor) -> Tensor:
        skip = net.encoder(x)
        return net.out(torch.cat((skip, enlarge(net, net.middle(skip), skip.shape[2:])), 1))

    middle = nn.Sequential(_pool(chance), _block(chance, 4, 8))
    up, out = nn.ConvTranspose2d(8, 8, 2, 2), nn.Conv2d(12, 2, 1)
    return image_model(chance, Net(compute, encoder=_block(chance, 3, 4), middle=middle, up=up, out=out))


def upscaler(chance: Random) -> Model:
    enlarge = chance.choice(
        (
            nn.Sequential(nn.Conv2d(8, 12, 3, padding=1), nn.PixelShuffle(2)),
            nn.ConvTranspose2d(8, 3, 4, 2, 1),
            nn.ConvTranspose2d(8, 3, 3, 2, 1, output_padding=1),
            nn.Sequential(nn.Upsample(scale_factor=2), nn.ReflectionPad2d(1), nn.Conv2d(8, 3, 3)),
        )
    )
    finish = one_of(
        chance,
        lambda y, x: y.clamp(0, 1),
        lambda y, x: (y.tanh() + 1) / 2,
        lambda y, x: y + F.interpolate(x, scale_factor=2.0, mode="bilinear"),
        lambda y, x: y + F.interpolate(x, scale_factor=2.0, mode="bicubic"),
    )
    body = nn.Sequential(_block(chance, 3, 8), enlarge)
    return image_model(chance, Net(lambda net, x: finish(net.body(x), x), body=body))


def detection_head(chance: Random) -> Model:
    def on_grid(raw: Tensor) -> Tensor:
        rows, columns = (torch.arange(size, dtype=raw.dtype) for size in raw.shape[2:])
        grid = torch.stack(torch.meshgrid(rows, columns, indexing="ij"))
        return torch.cat(((raw[:, :2].sigmoid() + grid) * 8, raw[:, 2:4].exp(), raw[:, 4:].sigmoid()), 1).flatten(2)

    def best(raw: Tensor) -> Any:
        cells = raw.flatten(2).transpose(1, 2)
        scores, where = cells[..., 4:].sigmoid().amax(-1).topk(4)
        return scores, cells[..., :4].gather(1, where.unsqueeze(-1).expand(-1, -1, 4))

    def peaks(raw: Tensor) -> Any:
        heat = raw[:, 4:].sigmoid()
        scores, where = (heat * (F.max_pool2d(heat, 3, 1, 1) == heat)).flatten(1).topk(4)
        return scores, where % raw.shape[3], where // raw.shape[3]

    def suppressed(raw: Tensor) -> Tensor:
        cells = raw[0].flatten(1).t()
        boxes = ops.box_convert(cells[:, :4].sigmoid(), "cxcywh", "xyxy")
        return boxes[ops.nms(boxes, cells[:, 4], 0.5)]

    def per_anchor(raw: Tensor) -> Any:
        boxes, classes = raw.permute(0, 2, 3, 1).reshape(raw.shape[0], -1, 8).split(4, -1)
        return boxes, classes.softmax(-1)

    decode = one_of(chance, on_grid, best, peaks, suppressed, per_anchor)
    body = nn.Sequential(_block(chance, 8, 8), nn.Conv2d(8, 8, 1))
    return image_model(chance, Net(lambda net, x: decode(net.body(x)), body=body), channels=8)


def preprocessing(chance: Random) -> Model:
    """From a camera's bytes to the first layer."""
    steps: list[Callable[[Tensor], Tensor]] = chance.sample(
        (
            lambda x: F.interpolate(x, (12, 12), mode="bilinear"),
            lambda x: F.interpolate(x, (10, 14), mode="bilinear", antialias=True),
            lambda x: F.interpolate(x, scale_factor=0.5),
            lambda x: x[:, :, 2:-2, 2:-2],
            lambda x: x.flip(1),
            lambda x: x[:, [2, 1, 0]],
            lambda x: F.pad(x, (0, 2, 1, 1), value=0.45),
            lambda x: x.clamp(min=0.01) ** 2.2,
            lambda x: x - x.mean((2, 3), keepdim=True),
            lambda x: x.contiguous(),
        ),
        2,
    )

    def compute(net: Net, frame: Tensor) -> Tensor:
        x = frame.permute(0, 3, 1, 2).to(net.mean.dtype) / 255
        return net.stem((steps[1](steps[0](x)) - net.mean) / net.deviation)

    module = Net(compute, mean=torch.rand(3, 1, 1), deviation=torch.rand(3, 1, 1) + 0.2, stem=_block(chance, 3, 8, 2))
    frame = torch.randint(256, (2, 16, 20, 3), dtype=torch.uint8)
    return Model(module, (frame,), (chance.choice((BATCH, {1: 64, 2: 64})),))


def postprocessing(chance: Random) -> Model:
    """From the last layer to what an application shows."""
    finish = one_of(
        chance,
        lambda x: F.interpolate(x, scale_factor=2.0, mode="bilinear").argmax(1),
        lambda x: x.softmax(1).max(1)[:2],
        lambda x: (x.sigmoid() > 0.5).to(torch.uint8) * 255,
        lambda x: (x.clamp(0, 1) * 255).round().to(torch.uint8).permute(0, 2, 3, 1),
        lambda x: (x - x.amin((2, 3), keepdim=True)) / (x.amax((2, 3), keepdim=True) + 1),
        lambda x: (x.flatten(2).softmax(-1) * torch.arange(x.shape[2] * x.shape[3])).sum(-1),
        lambda x: F.normalize(x, dim=1),
        lambda x: F.grid_sample(x, x[:, :2].tanh().permute(0, 2, 3, 1), align_corners=False),
        lambda x: x.mean((2, 3)).softmax(-1).topk(2)[:2],
    )
    return image_model(chance, Net(lambda net, x: finish(net.last(x)), last=nn.Conv2d(8, 4, 1)), channels=8)
