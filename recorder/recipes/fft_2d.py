"""Multiplies by the matrix of the discrete Fourier transform along each dimension, on pairs of real numbers."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes.fft import fft, ifft, irfft, rfft

PRICE = rounding("Time grows with the cube of the side, which may be up to 2,048.", 1e-4)
_SHORT = "len(dim) == 2 and size(self, dim[0]) <= 2048 and size(self, dim[1]) <= 2048 and (s == None or min(s) > 0)"


def _examples(draw: Draw) -> Calls:
    return [(draw(2, 3, 4),), (draw(5, 4, 2), [4, 6], [0, 1], "ortho")]


@replaces("fft_fft2", examples=_examples, dtypes="complex64 float32", when=_SHORT)
def fft2(self: Tensor, s: Any = None, dim: Sequence[int] = (-2, -1), norm: str | None = None) -> Tensor:
    return fft(fft(self, s and s[1], dim[1], norm), s and s[0], dim[0], norm)


@replaces("fft_ifft2", examples=_examples, dtypes="complex64", when=_SHORT)
def ifft2(self: Tensor, s: Any = None, dim: Sequence[int] = (-2, -1), norm: str | None = None) -> Tensor:
    return ifft(ifft(self, s and s[1], dim[1], norm), s and s[0], dim[0], norm)


@replaces("fft_rfft2", examples=_examples, when=_SHORT)
def rfft2(self: Tensor, s: Any = None, dim: Sequence[int] = (-2, -1), norm: str | None = None) -> Tensor:
    return fft(rfft(self, s and s[1], dim[1], norm), s and s[0], dim[0], norm)


@replaces("fft_irfft2", examples=_examples, dtypes="complex64", when=_SHORT)
def irfft2(self: Tensor, s: Any = None, dim: Sequence[int] = (-2, -1), norm: str | None = None) -> Tensor:
    return irfft(ifft(self, s and s[0], dim[0], norm), s and s[1], dim[1], norm)


@replaces(
    "fft_fftn",
    examples=lambda draw: [(draw(3, 4),), (draw(2, 3, 2), None, [0, 2], "ortho")],
    dtypes="complex64 float32",
    when="s == None and rank(self) > 0 and numel(self) <= 2048",
)
def fftn(self: Tensor, s: None = None, dim: Sequence[int] | None = None, norm: str | None = None) -> Tensor:
    for each in dim or range(self.dim()):
        self = fft(self, None, each, norm)
    return self
