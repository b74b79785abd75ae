"""A model before export, and the layers that architectures choose from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import torch
from torch import Tensor, nn

WIDTH = 32
"""Of most linear layers: the smallest that 4-bit quantization in groups takes."""
VOCABULARY = 64
LONGEST = 16
"""The bound of a dynamic sequence length."""
BATCH = {0: 8}
"""The bound of a dynamic batch."""


@dataclass(frozen=True)
class Model:
    module: nn.Module
    inputs: tuple[Tensor, ...]
    bounds: tuple[dict[int, int], ...] = ()
    """For each input, the dimensions that may be dynamic, with their upper bounds."""
    is_dynamic: bool = False
    is_strict: bool = False


class Net(nn.Module):
    """A module made of a function and what it reads: layers, parameters, and plain tensors as buffers."""

    def __init__(self, compute: Callable[..., Any], **parts: Any) -> None:
        super().__init__()
        self.compute = compute
        for name, part in parts.items():
            if type(part) is Tensor:
                self.register_buffer(name, part)
            else:
                setattr(self, name, part)

    def forward(self, *inputs: Tensor) -> Any:
        return self.compute(self, *inputs)


def one_of(chance: Random, *options: Callable[..., Any]) -> Callable[..., Any]:
    return chance.choice(options)


def activation(chance: Random) -> nn.Module:
    common = (nn.ReLU, nn.ReLU, partial(nn.ReLU, inplace=True), nn.ReLU6, nn.GELU, nn.SiLU, nn.Hardswish, nn.LeakyReLU)
    rare = (nn.Tanh, nn.Sigmoid, nn.ELU, nn.PReLU, nn.Mish, nn.Softplus, nn.Hardsigmoid, partial(nn.GELU, "tanh"))
    return one_of(chance, *common, *common, *rare)()


def feature_norm(chance: Random) -> nn.Module:
    return one_of(chance, nn.LayerNorm, nn.LayerNorm, nn.RMSNorm, nn.Identity)(WIDTH)


def dense(chance: Random, features: int = WIDTH) -> nn.Module:
    return nn.Sequential(nn.Linear(features, WIDTH, bias=chance.random() < 0.8), activation(chance))


def tokens(*shape: int) -> Tensor:
    return torch.randint(3, VOCABULARY, shape)
