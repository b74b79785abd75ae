"""Spreads the index over the other dimensions, and reduces as scatter_reduce does."""

from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes._shared import positions_along
from recipes.scatter_reduce import scatter_reduce

PRICE = rounding("For amax, amin and prod, memory grows with the product of the two sizes along dim.")


def _examples(draw: Draw) -> Calls:
    return [
        (draw(3, 4), dim, draw.indices(3, 6), draw(*shape), reduce, {"include_self": include})
        for dim, shape in [(0, (6, 4)), (-1, (3, 6))]
        for reduce in ("mean", "amax", "amin", "prod")
        for include in (True, False)
    ]


@replaces("index_reduce", "index_reduce_", examples=_examples, when="rank(self) > 0")
def index_reduce(
    self: Tensor, dim: int, index: Tensor, source: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    index = index.reshape(positions_along(source, dim).shape).expand(source.shape)
    return scatter_reduce(self, dim, index, source, reduce, include_self=include_self)
