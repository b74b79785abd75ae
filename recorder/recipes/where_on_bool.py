"""Chooses between Boolean values with and, or and not."""

from torch import Tensor

from recipes import exact, replaces

PRICE = exact()


@replaces(
    "where.self",
    examples=lambda draw: [(draw.mask(draw.n, 4), draw(draw.n, 4), draw(4)), (draw.mask(3), draw(), draw(2, 1))],
    dtypes="bool",
    dynamic=True,
)
def where_on_bool(condition: Tensor, self: Tensor, other: Tensor) -> Tensor:
    return (condition & self) | (~condition & other)


@replaces(
    "masked_fill.Scalar",
    "masked_fill_.Scalar",
    examples=lambda draw: [(draw(draw.n, 4), draw.mask(draw.n, 4), True), (draw(3, 4), draw.mask(4), 0)],
    dtypes="bool",
    dynamic=True,
)
def masked_fill_on_bool(self: Tensor, mask: Tensor, value: float) -> Tensor:
    return self | mask if value else self & ~mask
