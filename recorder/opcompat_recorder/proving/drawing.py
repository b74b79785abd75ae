"""Draws the tensors of a recipe's examples."""

import torch
from torch import Tensor

STYLES = ("spread", "ties", "zeros", "non-finite")


class Draw:
    """`draw(3, 4)` is a tensor in the dtype under test. Each style gives other values, in the same shapes."""

    def __init__(self, dtype: str, style: str = "spread", n: int = 5, seed: int = 0) -> None:
        self.dtype: torch.dtype = getattr(torch, dtype)
        self.style = style
        self.n = n
        """The size that is dynamic, in the proof of a recipe that allows dynamic sizes."""
        self._generator = torch.Generator().manual_seed(seed)

    def __call__(self, *shape: int, dtype: torch.dtype | None = None) -> Tensor:
        dtype = dtype or self.dtype
        if dtype.is_complex:
            return torch.complex(self(*shape, dtype=dtype.to_real()), self(*shape, dtype=dtype.to_real()))
        if self.style == "zeros":
            return torch.zeros(shape, dtype=dtype)
        if dtype is torch.bool:
            return self.mask(*shape)
        if not dtype.is_floating_point:
            most = 3 if self.style == "ties" else min(torch.iinfo(dtype).max, 30_000)
            return torch.randint(-most if dtype.is_signed else 0, most, shape, generator=self._generator).to(dtype)
        values = 2 * torch.randn(shape, generator=self._generator)
        if self.style == "non-finite":
            for special in (torch.nan, torch.inf, -torch.inf):
                values = values.masked_fill(torch.rand(shape, generator=self._generator) < 0.1, special)
        return (values.round() if self.style == "ties" else values).to(dtype)

    def between(self, low: float, high: float, *shape: int) -> Tensor:
        """Uniform in every style, for an argument that has a domain."""
        return (low + (high - low) * torch.rand(shape, generator=self._generator)).to(self.dtype)

    def indices(self, count: int, *shape: int) -> Tensor:
        return torch.randint(count, shape, generator=self._generator)

    def mask(self, *shape: int) -> Tensor:
        return torch.rand(shape, generator=self._generator) < 0.5
