"""Computes the window from its formula."""

import math
from typing import Any

from torch import Tensor

from recipes import replaces, rounding
from recipes.hamming_window import window_positions

PRICE = rounding()


@replaces("blackman_window", examples=lambda _: [(8,), (2,)], when="window_length > 1")
def blackman_window(window_length: int, **_: Any) -> Tensor:
    return blackman_window_with(window_length, True)


@replaces("blackman_window.periodic", examples=lambda _: [(8, True), (5, False)], when="window_length > 1")
def blackman_window_with(window_length: int, periodic: bool, **_: Any) -> Tensor:
    angles = 2 * math.pi * window_positions(window_length, periodic)
    return 0.42 - 0.5 * angles.cos() + 0.08 * (2 * angles).cos()
