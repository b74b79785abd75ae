"""Computes the window from its formula."""

import math
from typing import Any

import torch
from torch import Tensor

from recipes import replaces, rounding

PRICE = rounding()


@replaces("hamming_window", examples=lambda _: [(8,), (2,)], when="window_length > 1")
def hamming_window(window_length: int, **_: Any) -> Tensor:
    return hamming_window_with(window_length, True)


@replaces("hamming_window.periodic", examples=lambda _: [(8, True), (5, False)], when="window_length > 1")
def hamming_window_with(window_length: int, periodic: bool, **_: Any) -> Tensor:
    return 0.54 - 0.46 * torch.cos(2 * math.pi * window_positions(window_length, periodic))


def window_positions(length: int, periodic: bool) -> Tensor:
    """From 0 to 1, which a periodic window stops one step short of."""
    return torch.arange(float(length)) / (length if periodic else length - 1)
