"""Takes the maximum with zero, for which more integer kernels exist."""

import torch
from torch import Tensor

from recipes import exact, replaces
from recipes._examples import unary

PRICE = exact()


@replaces("relu", "relu_", examples=unary, dtypes="int64", dynamic=True)
def integer_relu(self: Tensor) -> Tensor:
    return torch.maximum(self, torch.zeros_like(self))
