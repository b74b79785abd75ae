"""Finds the singular vectors by Jacobi's method, and inverts the values above the cutoff."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import approximate, replaces
from recipes._examples import Calls, square
from recipes._shared import identity_matrix
from recipes.cdist import norm_of_rows
from recipes.singular_values import orthogonalized

PRICE = approximate(
    "The error grows with the condition number. The graph has hundreds to thousands of calls, and the shorter"
    " side may be up to 16.",
    5e-4,
)
_SMALL = "min([size(self, -1), size(self, -2)]) <= 16"


def _examples(draw: Draw) -> Calls:
    return [
        (draw.between(-1, 1, 2, 6, 2),),
        (square(draw, 4, 4),),
        (draw.between(-1, 1, 3, 9),),
        (torch.zeros(2, 3),),
        (square(draw, 16, 16),),
    ]


@replaces(
    "linalg_pinv.atol_rtol_tensor",
    "linalg_pinv.atol_rtol_float",
    examples=_examples,
    when=f"atol == None and rtol == None and not hermitian and {_SMALL}",
)
def pinv(self: Tensor, *, atol: None = None, rtol: None = None, hermitian: bool = False) -> Tensor:
    return pinverse(self, torch.finfo(self.dtype).eps * max(self.shape[-2:]))


@replaces("pinverse", examples=lambda draw: [*_examples(draw), (torch.ones(3, 3), 1e-4)], when=_SMALL)
def pinverse(self: Tensor, rcond: float = 1e-15) -> Tensor:
    m, n = self.shape[-2:]
    if m > n:
        return pinverse(self.mT, rcond).mT
    both = orthogonalized(torch.cat([self, identity_matrix(m).expand(*self.shape[:-2], m, m)], -1), n)
    scaled, rotation = both[..., :n], both[..., n:]
    values = norm_of_rows(scaled, 2).unsqueeze(-1)
    return torch.where(values > rcond * values.amax(-2, keepdim=True), scaled / (values * values), 0.0).mT @ rotation
