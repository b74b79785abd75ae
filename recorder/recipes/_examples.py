"""Examples that several recipes share. The first of each is typical, and has the dynamic size."""

from typing import Any

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import Examples

Calls = list[tuple[Any, ...]]


def along_dims(draw: Draw) -> Calls:
    return [
        (draw(draw.n, 6), 1),
        (draw(7, 3), 0),
        (draw(2, 9, 3), -2),
        (draw(1), 0),
        (draw(3, 1), -1),
        (draw(2, 2), 0),
        (draw(70), 0),
    ]


def reducing_dims(draw: Draw) -> Calls:
    return [*along_dims(draw), (draw(3, 4), 1, True), (draw(2, 5, 3), -3, True)]


def unary(draw: Draw) -> Calls:
    return [(draw(draw.n, 40),), (draw(),), (draw(1),)]


def unary_between(*ranges: tuple[float, float]) -> Examples:
    def examples(draw: Draw) -> Calls:
        return [
            (torch.cat([draw.between(low, high, draw.n, 40) for low, high in ranges], 1),),
            (draw.between(*ranges[0]),),
        ]

    return examples


def binary(draw: Draw) -> Calls:
    return [(draw(draw.n, 40), draw(draw.n, 40)), (draw(3, 1), draw(4)), (draw(), draw(2, 2)), (draw(), draw())]


def square(draw: Draw, *shape: int) -> Tensor:
    """Well conditioned, with the large entries off the diagonal so that rows must be swapped."""
    return draw.between(-1, 1, *shape) + shape[-1] * torch.eye(shape[-1]).roll(1, 0)


def squares(draw: Draw) -> Calls:
    return [(square(draw, *shape),) for shape in [(2, 3, 3), (1, 1), (2, 2), (8, 8), (2, 1, 5, 5), (32, 32)]]


def positive_definite(draw: Draw, *shape: int) -> Tensor:
    root = draw.between(-1, 1, *shape)
    return root @ root.mT + torch.eye(shape[-1])


def matrices(draw: Draw) -> Calls:
    return [
        (draw.between(-2, 2, *shape),) for shape in [(2, 3, 2), (1, 1), (4, 4), (2, 5), (2, 7, 3), (1, 4), (24, 16)]
    ]
