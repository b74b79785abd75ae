"""What the recipes share that run a call in another dtype, and the calls that each is proven on."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_leaves, tree_map


def computed_as(wide: torch.dtype, narrow: torch.dtype, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    def cast(value: Any, old: torch.dtype, new: torch.dtype) -> Any:
        return value.to(new) if isinstance(value, Tensor) and value.dtype == old else new if value is old else value

    is_mixed = any(isinstance(each, Tensor) and each.dtype == wide for each in tree_leaves((args, kwargs)))
    args, kwargs = tree_map(lambda each: cast(each, narrow, wide), (args, kwargs))
    results = function(*args, **kwargs)
    return results if is_mixed else tree_map(lambda each: cast(each, wide, narrow), results)
