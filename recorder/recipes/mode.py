"""Counts how often each element occurs, and takes the smallest of the commonest."""

from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls, reducing_dims
from recipes.sort import sort

PRICE = exact("Memory grows with the square of the dimension's size.")


def _examples(draw: Draw) -> Calls:
    return [*(call for call in reducing_dims(draw) if call[0].numel() < 70), (draw(16),)]


# PyTorch's choice among the indices of equal elements is only predictable in short rows.
@replaces(
    "mode",
    examples=_examples,
    dtypes="float32 int64",
    when="rank(self) > 0 and size(self, dim) <= 2048 and (size(self, dim) <= 16 or not used(1))",
)
def mode(self: Tensor, dim: int = -1, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    dim %= self.dim()
    ordered, order = sort(self, dim)
    counts = (ordered.unsqueeze(dim) == ordered.unsqueeze(dim + 1)).float().sum(dim + 1)
    index = order.gather(dim, counts.argmax(dim, keepdim=True) + counts.amax(dim, keepdim=True).long() - 1)
    value = self.gather(dim, index)
    return (value, index) if keepdim else (value.squeeze(dim), index.squeeze(dim))
