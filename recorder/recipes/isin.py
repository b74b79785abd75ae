"""Compares every element with every test element."""

from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import exact, replaces
from recipes._examples import Calls

PRICE = exact("Memory grows with the product of the two tensors' sizes.")


def _examples(draw: Draw) -> Calls:
    return [(draw(draw.n, 4), draw(30)), (draw(6), draw(2, 2), {"invert": True}), (draw(), draw(1))]


@replaces("isin.Tensor_Tensor", examples=_examples, dtypes="float32 int64", dynamic=True)
def isin(elements: Tensor, test_elements: Tensor, *, assume_unique: bool = False, invert: bool = False) -> Tensor:
    matches = (elements.unsqueeze(-1) == test_elements.reshape(-1)).float().sum(-1)
    return matches == 0 if invert else matches > 0
