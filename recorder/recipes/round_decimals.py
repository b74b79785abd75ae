"""Scales, rounds to a whole number, and scales back."""

from torch import Tensor

from recipes import replaces, rounding

PRICE = rounding()


@replaces(
    "round.decimals",
    "special_round",
    examples=lambda draw: [
        (draw(draw.n, 9), {"decimals": 1}),
        (100 * draw(9), {"decimals": -1}),
        (draw(), {"decimals": 0}),
    ],
    dynamic=True,
)
def round_decimals(self: Tensor, *, decimals: int = 0) -> Tensor:
    scale = 10.0 ** abs(decimals)
    return (self * scale).round() / scale if decimals >= 0 else (self / scale).round() * scale
