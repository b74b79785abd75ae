"""Multiplies by the matrix of the discrete Fourier transform, on pairs of real numbers."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes.complex_parts import from_parts, parts_of

PRICE = rounding("Time and memory grow with the square of the transform's length, which may be up to 2,048.", 1e-4)
_SHORT = "rank(self) > 0 and not dynamic([n, size(self, dim)]) and size(self, dim) <= 2048 and (n == None or n <= 2048)"


def _examples(draw: Draw) -> Calls:
    return [
        (draw(draw.n, 6),),
        (draw(7, 2), None, 0, "ortho"),
        (draw(3, 4), 7),
        (draw(9), 4, -1, "forward"),
        (draw(2),),
    ]


@replaces("fft_fft", examples=_examples, dtypes="complex64 float32", when=_SHORT)
def fft(self: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    return fourier(self, n or self.shape[dim], dim, norm, sign=-1)


@replaces("fft_ifft", examples=_examples, dtypes="complex64 float32", when=_SHORT)
def ifft(self: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    return fourier(self, n or self.shape[dim], dim, norm, sign=1)


@replaces("fft_rfft", examples=_examples, when=_SHORT, dynamic=True)
def rfft(self: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    return fourier(self, n or self.shape[dim], dim, norm, sign=-1, is_halved=True)


@replaces("fft_ihfft", examples=_examples, when=_SHORT)
def ihfft(self: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    return fourier(self, n or self.shape[dim], dim, norm, sign=1, is_halved=True)


@replaces("fft_irfft", examples=_examples, dtypes="complex64 float32", when=_SHORT, dynamic=True)
def irfft(self: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    return fourier_to_real(self, n or 2 * (self.shape[dim] - 1), dim, norm, sign=1)


@replaces("fft_hfft", examples=_examples, dtypes="complex64 float32", when=_SHORT)
def hfft(self: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    return fourier_to_real(self, n or 2 * (self.shape[dim] - 1), dim, norm, sign=-1)


def fourier(self: Tensor, n: int, dim: int, norm: str | None, sign: int, is_halved: bool = False) -> Tensor:
    count = min(n, self.shape[dim])
    cos, sin = fourier_matrices(count, n // 2 + 1 if is_halved else n, n, norm, sign)
    real, imag = (part.transpose(dim, -1)[..., :count] for part in parts_of(self))
    parts = (real @ cos - imag @ sin, real @ sin + imag @ cos) if self.is_complex() else (real @ cos, real @ sin)
    return from_parts(*(part.transpose(dim, -1) for part in parts))


def fourier_to_real(self: Tensor, n: int, dim: int, norm: str | None, sign: int) -> Tensor:
    count = min(n // 2 + 1, self.shape[dim])
    cos, sin = fourier_matrices(count, n, n, norm, sign)
    steps = torch.arange(count)
    weights = torch.where((steps == 0) | (2 * steps == n), 1.0, 2.0)  # the others stand for their mirror images too
    real, imag = (part.transpose(dim, -1)[..., :count] * weights for part in parts_of(self))
    return (real @ cos - imag @ sin).transpose(dim, -1)


def fourier_matrices(rows: int, columns: int, n: int, norm: str | None, sign: int) -> tuple[Tensor, Tensor]:
    angles = torch.remainder(torch.arange(rows).unsqueeze(-1) * torch.arange(columns), n).float() * (
        sign * 2 * math.pi / n
    )
    scale = n**-0.5 if norm == "ortho" else 1 / n if (norm == "forward") == (sign < 0) else 1.0
    return angles.cos() * scale, angles.sin() * scale
