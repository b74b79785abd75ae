"""Computes the window from its formula, with a fitted polynomial for the Bessel function."""

from typing import Any

import torch
from torch import Tensor

from recipes import approximate, replaces
from recipes.bessel_i0 import i0
from recipes.hamming_window import window_positions

PRICE = approximate("The relative error is below 5e-5.")


@replaces("kaiser_window", examples=lambda _: [(8,), (2,)], when="window_length > 1")
def kaiser_window(window_length: int, **_: Any) -> Tensor:
    return kaiser_window_with(window_length, True)


@replaces("kaiser_window.periodic", examples=lambda _: [(8, True), (5, False)], when="window_length > 1")
def kaiser_window_with(window_length: int, periodic: bool, **_: Any) -> Tensor:
    return kaiser_window_of(window_length, periodic, 12.0)


@replaces("kaiser_window.beta", examples=lambda _: [(8, True, 3.0), (51, False, 20.0)], when="window_length > 1")
def kaiser_window_of(window_length: int, periodic: bool, beta: float, **_: Any) -> Tensor:
    positions = window_positions(window_length, periodic)
    values = i0(beta * torch.cat([2 * torch.sqrt(positions * (1 - positions)), torch.ones(1)]))
    return values[:-1] / values[-1]
