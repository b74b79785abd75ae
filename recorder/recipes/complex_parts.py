"""Holds each complex number as a pair of real ones."""

from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls, binary

PRICE = rounding()


def _one(draw: Draw) -> Calls:
    return [(draw(draw.n, 3),), (draw(),)]


@replaces("real", examples=_one, dtypes="complex64", dynamic=True)
def real_part(self: Tensor) -> Tensor:
    return parts_of(self)[0]


@replaces("imag", examples=_one, dtypes="complex64", dynamic=True)
def imaginary_part(self: Tensor) -> Tensor:
    return parts_of(self)[1]


@replaces("complex", examples=binary, dynamic=True)
def from_parts(real: Tensor, imag: Tensor) -> Tensor:
    return torch.view_as_complex(torch.stack(torch.broadcast_tensors(real, imag), -1))


@replaces("polar", examples=binary, dynamic=True)
def polar(abs: Tensor, angle: Tensor) -> Tensor:
    return from_parts(abs * angle.cos(), abs * angle.sin())


@replaces("conj", "_conj", "conj_physical", examples=_one, dtypes="complex64")
def conjugate(self: Tensor) -> Tensor:
    real, imag = parts_of(self)
    return from_parts(real, -imag)


def parts_of(value: Any) -> tuple[Any, Any]:
    """The real and imaginary parts of a tensor or a Python number."""
    if not isinstance(value, Tensor):
        return complex(value).real, complex(value).imag
    if not value.is_complex():
        return value, torch.zeros_like(value)
    pairs = torch.view_as_real(value.resolve_conj())
    return pairs.select(-1, 0), pairs.select(-1, 1)
