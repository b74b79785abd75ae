"""Writes the product out with matmul."""

from torch import Tensor

from recipes import replaces, rounding

PRICE = rounding()


@replaces(
    "addmv",
    examples=lambda draw: [
        (draw(draw.n), draw(draw.n, 4), draw(4)),
        (draw(), draw(3, 1), draw(1), {"beta": 0.5, "alpha": 2}),
    ],
    when="beta != 0",
    dynamic=True,
)
def addmv(self: Tensor, mat: Tensor, vec: Tensor, *, beta: float = 1, alpha: float = 1) -> Tensor:
    return beta * self + alpha * (mat @ vec.unsqueeze(-1)).squeeze(-1)


@replaces(
    "addbmm",
    examples=lambda draw: [
        (draw(3, 2), draw(2, 3, 4), draw(2, 4, 2)),
        (draw(), draw(1, 3, 1), draw(1, 1, 2), {"beta": 0.5, "alpha": 2}),
    ],
    when="beta != 0",
)
def addbmm(self: Tensor, batch1: Tensor, batch2: Tensor, *, beta: float = 1, alpha: float = 1) -> Tensor:
    return beta * self + alpha * (batch1 @ batch2).sum(0)
