"""Holds each complex number as a pair of real ones, and works from its magnitude and angle."""

import math

import torch
from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import unary
from recipes.complex_arithmetic import complex_div
from recipes.complex_parts import from_parts, parts_of, polar
from recipes.copysign import copysign
from recipes.signbit import signbit

PRICE = rounding("Magnitudes beyond 1e19 overflow.")


@replaces("abs", examples=unary, dtypes="complex64", dynamic=True)
def complex_abs(self: Tensor) -> Tensor:
    real, imag = parts_of(self)
    return torch.sqrt(real * real + imag * imag)


@replaces(
    "angle", examples=lambda draw: [(draw(draw.n, 40) + 0.0,), (draw(),)], dtypes="complex64 float32", dynamic=True
)
def angle_of(self: Tensor) -> Tensor:
    if not self.is_complex():
        return (self < 0).float() * math.pi
    real, imag = parts_of(self)
    # Runtimes disagree on atan2 where an operand is zero.
    slope = torch.where(imag == 0, 0.0, torch.atan(imag / real).abs())
    return copysign(torch.where(signbit(real), math.pi - slope, slope), imag)


@replaces("exp", examples=unary, dtypes="complex64", dynamic=True)
def complex_exp(self: Tensor) -> Tensor:
    real, imag = parts_of(self)
    return polar(real.exp(), imag)


@replaces("log", examples=unary, dtypes="complex64")
def complex_log(self: Tensor) -> Tensor:
    return from_parts(complex_abs(self).log(), angle_of(self))


@replaces("sqrt", examples=unary, dtypes="complex64")
def complex_sqrt(self: Tensor) -> Tensor:
    return polar(complex_abs(self).sqrt(), angle_of(self) / 2)


@replaces("sin", examples=unary, dtypes="complex64")
def complex_sin(self: Tensor) -> Tensor:
    real, imag = parts_of(self)
    return from_parts(real.sin() * imag.cosh(), real.cos() * imag.sinh())


@replaces("cos", examples=unary, dtypes="complex64")
def complex_cos(self: Tensor) -> Tensor:
    real, imag = parts_of(self)
    return from_parts(real.cos() * imag.cosh(), -real.sin() * imag.sinh())


@replaces("tanh", examples=lambda draw: [(draw(4, 9) / 5,)], dtypes="complex64")
def complex_tanh(self: Tensor) -> Tensor:
    real, imag = parts_of(self)
    return complex_div(from_parts(real.tanh(), imag.tan()), from_parts(torch.ones_like(real), real.tanh() * imag.tan()))
