"""Writes attention out as two matrix products and a softmax, and gives the result the layout that PyTorch gave it."""

import math

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls

PRICE = rounding("It holds all scores at once, and a backend can no longer use a fused kernel.")


def _examples(draw: Draw) -> Calls:
    def qkv(*shape: int) -> list[Tensor]:
        return [draw(*shape) / 2 for _ in range(3)]

    return [
        (*qkv(2, 2, draw.n, 4), draw(draw.n, draw.n)),
        tuple(qkv(2, 6, 4)),
        (*qkv(6, 4), None, 0.0, True),
        (*qkv(1, 2, 2, 3, 4), draw.mask(3, 3), {"scale": 0.3}),
        (draw(1, 4, 3, 2), *qkv(1, 2, 6, 2)[:2], {"enable_gqa": True}),
    ]


@replaces(
    "scaled_dot_product_attention",
    examples=_examples,
    when="dropout_p == 0 and not dynamic(size(query, -1))",
    dynamic=True,
    solves="lowering-fails",
)
def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    if enable_gqa:
        key, value = (each.repeat_interleave(query.shape[-3] // each.shape[-3], -3) for each in (key, value))
    scores = query @ key.transpose(-1, -2) * (query.shape[-1] ** -0.5 if scale is None else scale)
    if is_causal:
        attn_mask = torch.arange(query.shape[-2]).unsqueeze(-1) >= torch.arange(key.shape[-2])
    if attn_mask is None:
        return scores.softmax(-1) @ value
    scores = torch.where(attn_mask, scores, -math.inf) if attn_mask.dtype == torch.bool else scores + attn_mask
    return torch.where(scores.amax(-1, keepdim=True) == -math.inf, 0.0, scores.softmax(-1)) @ value
