"""Uses scatter_add for sums, and for products compares every index with every position."""

from torch import Tensor

from recipes import replaces, rounding
from recipes.scatter_reduce import scatter_reduce

PRICE = rounding("For products, memory grows with the product of the two sizes along dim.")


@replaces(
    "scatter.reduce",
    "scatter_.reduce",
    examples=lambda draw: [
        (draw(4, 3), 0, draw.indices(4, 5, 3), draw(5, 3), {"reduce": each}) for each in ("add", "multiply")
    ],
    when="rank(self) > 0",
)
def scatter_with_reduce(self: Tensor, dim: int, index: Tensor, src: Tensor, *, reduce: str) -> Tensor:
    return scatter_reduce(self, dim, index, src, "sum" if reduce == "add" else "prod")
