"""Computes the frequencies from their formula."""

from typing import Any

import torch
from torch import Tensor

from recipes import replaces, rounding

PRICE = rounding()


@replaces("fft_fftfreq", examples=lambda _: [(8,), (5, 0.1), (1,)])
def fftfreq(n: int, d: float = 1.0, **_: Any) -> Tensor:
    steps = torch.arange(float(n))
    return torch.where(2 * steps < n, steps, steps - n) / (n * d)


@replaces("fft_rfftfreq", examples=lambda _: [(8,), (5, 0.1), (1,)])
def rfftfreq(n: int, d: float = 1.0, **_: Any) -> Tensor:
    return torch.arange(float(n // 2 + 1)) / (n * d)
