"""Takes the last of the k smallest elements."""

from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls
from recipes.sort import argsort

PRICE = exact("It gives no indices, as PyTorch leaves open which of equal elements it picks.")


def _examples(draw: Draw) -> Calls:
    return [(draw(draw.n, 6), 2), (draw(7, 3), 7, 0, True), (draw(1), 1), (draw(2, 5, 3), 1, -2)]


@replaces(
    "kthvalue",
    examples=_examples,
    dtypes="float32 int64",
    unused=(1,),
    when="rank(self) > 0 and not dynamic([k, size(self, dim)])",
    dynamic=True,
    non_finite=True,
)
def kthvalue(self: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> tuple[Tensor, None]:
    values = self.gather(dim, argsort(self, dim).narrow(dim, k - 1, 1))
    return values if keepdim else values.squeeze(dim), None
