"""Takes a view of the same shape, where an index such as x[:, :] took all of a tensor."""

from torch import Tensor

from recipes import exact, replaces

PRICE = exact()


@replaces("alias", examples=lambda draw: [(draw(draw.n, 3),)], dtypes="float32 float16 int64 bool", dynamic=True)
def alias(self: Tensor) -> Tensor:
    return self.view(self.shape)
