"""Changes to base e, and adds in log space."""

import math

from torch import Tensor

from recipes import replaces, rounding
from recipes._examples import binary
from recipes.logcumsumexp import log_of_sum

PRICE = rounding()


@replaces("logaddexp2", examples=binary, dynamic=True)
def logaddexp2(self: Tensor, other: Tensor) -> Tensor:
    return log_of_sum(self * math.log(2), other * math.log(2)) / math.log(2)
