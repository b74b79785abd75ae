"""Computes the window from its formula."""

from typing import Any

from torch import Tensor

from recipes import replaces, rounding
from recipes.hamming_window import window_positions

PRICE = rounding()


@replaces("bartlett_window", examples=lambda _: [(8,), (2,)], when="window_length > 1")
def bartlett_window(window_length: int, **_: Any) -> Tensor:
    return bartlett_window_with(window_length, True)


@replaces("bartlett_window.periodic", examples=lambda _: [(8, True), (5, False)], when="window_length > 1")
def bartlett_window_with(window_length: int, periodic: bool, **_: Any) -> Tensor:
    return 1 - (2 * window_positions(window_length, periodic) - 1).abs()
