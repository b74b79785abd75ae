"""Flattens the tensor, so that there is a dimension to name."""

from collections.abc import Sequence

from torch import Tensor

from recipes import exact, replaces
from recipes._examples import unary

PRICE = exact()


@replaces("amax", examples=unary, dtypes="float32 int64", when="len(dim) == 0 and not keepdim", dynamic=True)
def amax_of_all(self: Tensor, dim: Sequence[int] = (), keepdim: bool = False) -> Tensor:
    return self.reshape(-1).amax(0)


@replaces("amin", examples=unary, dtypes="float32 int64", when="len(dim) == 0 and not keepdim", dynamic=True)
def amin_of_all(self: Tensor, dim: Sequence[int] = (), keepdim: bool = False) -> Tensor:
    return self.reshape(-1).amin(0)
