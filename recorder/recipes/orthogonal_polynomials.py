"""Runs the three-term recurrence."""

from collections.abc import Sequence

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding("The graph grows with the degree.", 1e-4)
_SMALL = "n >= 1 and n <= 64"


def _examples(draw: Draw) -> Calls:
    return [(draw.between(-1.2, 1.2, 3, 9), 3), (draw.between(-1, 1), 1), (draw.between(-1, 1, 9), 7)]


@replaces("special_chebyshev_polynomial_t.n_scalar", examples=_examples, when=_SMALL)
def chebyshev_t(x: Tensor, n: int) -> Tensor:
    return recurrence(x, x.clone(), [(2.0, 1.0)] * (int(n) - 1))


@replaces("special_chebyshev_polynomial_u.n_scalar", examples=_examples, when=_SMALL)
def chebyshev_u(x: Tensor, n: int) -> Tensor:
    return recurrence(x, 2 * x, [(2.0, 1.0)] * (int(n) - 1))


@replaces("special_legendre_polynomial_p.n_scalar", examples=_examples, when=_SMALL)
def legendre(x: Tensor, n: int) -> Tensor:
    return recurrence(x, x.clone(), [((2 * k + 1) / (k + 1), k / (k + 1)) for k in range(1, int(n))])


@replaces("special_hermite_polynomial_h.n_scalar", examples=_examples, when=_SMALL)
def hermite(x: Tensor, n: int) -> Tensor:
    return recurrence(x, 2 * x, [(2.0, 2.0 * k) for k in range(1, int(n))])


def recurrence(x: Tensor, current: Tensor, factors: Sequence[tuple[float, float]]) -> Tensor:
    before = torch.ones_like(x)
    for a, b in factors:
        before, current = current, a * x * current - b * before
    return current
