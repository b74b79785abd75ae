"""Holds each complex number as a pair of real ones in a last dimension, which moves along with it."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes.complex_parts import from_parts, parts_of

PRICE = exact()


@replaces(
    "view",
    "reshape",
    examples=lambda draw: [(draw(draw.n, 4), [-1, 2, 2]), (draw(1), [])],
    dtypes="complex64",
    dynamic=True,
)
def complex_reshape(self: Tensor, size: Sequence[int]) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).reshape([*size, 2]))


@replaces(
    "flatten.using_ints",
    examples=lambda draw: [(draw(2, 3, 4), 1), (draw(2, 3, 4), 0, -2)],
    dtypes="complex64",
    when="rank(self) > 0",
)
def complex_flatten(self: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).flatten(start_dim % self.dim(), end_dim % self.dim()))


@replaces(
    "unsqueeze",
    examples=lambda draw: [(draw(draw.n, 4), -1), (draw(), 0), (draw(3), -2)],
    dtypes="complex64",
    dynamic=True,
)
def complex_unsqueeze(self: Tensor, dim: int) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).unsqueeze(dim % (self.dim() + 1)))


@replaces(
    "squeeze.dim", examples=lambda draw: [(draw(3, 1), -1), (draw(1, 2), 0)], dtypes="complex64", when="rank(self) > 0"
)
def complex_squeeze(self: Tensor, dim: int) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).squeeze(dim % self.dim()))


@replaces(
    "transpose.int",
    examples=lambda draw: [(draw(draw.n, 3, 4), -1, 1)],
    dtypes="complex64",
    when="rank(self) > 0",
    dynamic=True,
)
def complex_transpose(self: Tensor, dim0: int, dim1: int) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).transpose(dim0 % self.dim(), dim1 % self.dim()))


@replaces("permute", examples=lambda draw: [(draw(2, 3, 4), [-1, 0, 1])], dtypes="complex64")
def complex_permute(self: Tensor, dims: Sequence[int]) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).permute([*(dim % self.dim() for dim in dims), self.dim()]))


@replaces("expand", examples=lambda draw: [(draw(3, 1), [2, -1, 4])], dtypes="complex64")
def complex_expand(self: Tensor, size: Sequence[int], *, implicit: bool = False) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).expand([*size, 2]))


@replaces(
    "slice.Tensor",
    examples=lambda draw: [(draw(draw.n, 6), -1, 1, 5, 2), (draw(3, 2), 0, 1)],
    dtypes="complex64",
    dynamic=True,
)
def complex_slice(
    self: Tensor, dim: int = 0, start: int | None = None, end: int | None = None, step: int = 1
) -> Tensor:
    return torch.view_as_complex(torch.ops.aten.slice(torch.view_as_real(self), dim % self.dim(), start, end, step))


@replaces("select.int", examples=lambda draw: [(draw(3, 4), -1, 2), (draw(3), 0, -1)], dtypes="complex64")
def complex_select(self: Tensor, dim: int, index: int) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).select(dim % self.dim(), index))


@replaces(
    "index_select",
    examples=lambda draw: [(draw(3, 4), -1, draw.indices(4, 6))],
    dtypes="complex64",
    when="rank(self) > 0",
)
def complex_index_select(self: Tensor, dim: int, index: Tensor) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).index_select(dim % self.dim(), index))


@replaces(
    "index.Tensor",
    examples=lambda draw: [(draw(3, 4), [draw.indices(3, 2, 2)]), (draw(3, 4), [None, draw.indices(4, 2)])],
    dtypes="complex64",
)
def complex_index(self: Tensor, indices: Sequence[Tensor | None]) -> Tensor:
    return from_parts(*(torch.ops.aten.index(part, indices) for part in parts_of(self)))


@replaces("flip", examples=lambda draw: [(draw(3, 4), [-1]), (draw(3, 4), [0, 1])], dtypes="complex64")
def complex_flip(self: Tensor, dims: Sequence[int]) -> Tensor:
    return from_parts(*(part.flip(dims) for part in parts_of(self)))


@replaces("roll", examples=lambda draw: [(draw(3, 4), [1]), (draw(3, 4), [2, -1], [0, -1])], dtypes="complex64")
def complex_roll(self: Tensor, shifts: Sequence[int], dims: Sequence[int] = ()) -> Tensor:
    return from_parts(*(part.roll(shifts, dims) for part in parts_of(self)))


@replaces("cat", examples=lambda draw: [([draw(3, 4), draw(3, 1)], -1), ([draw(2), draw(3)],)], dtypes="complex64")
def complex_cat(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    return torch.view_as_complex(torch.cat([torch.view_as_real(each) for each in tensors], dim % tensors[0].dim()))


@replaces("stack", examples=lambda draw: [([draw(3, 4), draw(3, 4)], -1), ([draw(), draw()],)], dtypes="complex64")
def complex_stack(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    return complex_cat([complex_unsqueeze(each, dim) for each in tensors], dim)


@replaces("clone", examples=lambda draw: [(draw(3, 4),)], dtypes="complex64")
def complex_clone(self: Tensor, **_: Any) -> Tensor:
    return torch.view_as_complex(torch.view_as_real(self).clone())
