"""Clamps between the same bounds, written as floats."""

from torch import Tensor

from recipes import exact, replaces

PRICE = exact()


@replaces(
    "hardtanh",
    "hardtanh_",
    examples=lambda draw: [(draw(draw.n, 4), 0, 2), (draw(3),)],
    dtypes="float32 float16",
    dynamic=True,
)
def hardtanh(self: Tensor, min_val: float = -1, max_val: float = 1) -> Tensor:
    return self.clamp(float(min_val), float(max_val))
