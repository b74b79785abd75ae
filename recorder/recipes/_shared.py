"""Functions that several recipes call."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor


def positions_along(self: Tensor, dim: int) -> Tensor:
    """0, 1, 2 and so on along `dim`, in a shape that broadcasts against `self`."""
    return torch.arange(self.shape[dim]).reshape([-1] + [1] * (self.dim() - 1 - dim % self.dim()))


def scanned(self: Tensor, dim: int, combine: Callable[[Tensor, Tensor], Tensor]) -> Tensor:
    """Combines each element with the one 1, 2, 4, ... places before it, and so with all before it."""
    n, step = self.shape[dim], 1
    while step < n:
        combined = combine(self.narrow(dim, 0, n - step), self.narrow(dim, step, n - step))
        self, step = torch.cat([self.narrow(dim, 0, step), combined], dim), 2 * step
    return self if n > 1 else self.clone()


def polynomial(x: Tensor, coefficients: Sequence[float]) -> Tensor:
    """The highest power comes first."""
    total = coefficients[0] * x + coefficients[1]
    for each in coefficients[2:]:
        total = total * x + each
    return total


def halved(counts: Tensor) -> Tensor:
    return torch.div(counts, 2, rounding_mode="trunc")


def identity_matrix(n: int) -> Tensor:
    return (torch.arange(n).unsqueeze(-1) == torch.arange(n)).float()
