"""Takes the norm of the difference of each pair of rows."""

import math

from torch import Tensor

from recipes import replaces, rounding
from recipes.cdist import norm_of_rows
from recipes.triangle_indices import triu_indices

PRICE = rounding("It holds all differences at once: pairs x features.")


@replaces(
    "pdist",
    examples=lambda draw: [(draw(5, 3),), (draw(2, 1), 1.0), (draw(4, 4), 3.0), (draw(3, 2), math.inf)],
    when="size(self, 0) > 1",
)
def pdist(self: Tensor, p: float = 2) -> Tensor:
    first, second = triu_indices(self.shape[0], self.shape[0], 1)
    return norm_of_rows(self.index_select(0, first) - self.index_select(0, second), p)
