"""Writes small programs of each kind of heavy layer, with the operations that `torch.utils.flop_counter` counts."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from opcompat_recorder.programs import saving

_FOLDER = Path(__file__).parents[3] / "analyzer-core/src/test/resources/work"


class _Function(nn.Module):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: torch.Tensor) -> Any:
        return self.function(x)


def _programs() -> dict[str, tuple[nn.Module, tuple[int, ...]]]:
    attend = nn.functional.scaled_dot_product_attention
    convolutions = nn.Sequential(
        nn.Conv2d(4, 6, 3, 2, groups=2), nn.ConvTranspose2d(6, 2, 2, 2), nn.Flatten(2), nn.Conv1d(2, 3, 5)
    )
    return {
        "convolutions": (convolutions, (2, 4, 9, 9)),
        "products": (_Function(lambda x: torch.baddbmm(x[..., :1], x, x.mT) @ x[0]), (2, 3, 5)),
        "einsum": (_Function(lambda x: torch.einsum("...ik,...jk->...ij", x, x[:, :2])), (2, 3, 5)),
        "attention": (_Function(lambda x: attend(x, x[:, :, :3], x[:, :, :3, :2])), (2, 2, 5, 4)),
        "encoder": (nn.TransformerEncoderLayer(8, 2, 16), (5, 2, 8)),
        "lstm": (nn.LSTM(4, 6, 2, bidirectional=True), (5, 2, 4)),
    }


def main() -> None:
    torch.backends.mkldnn.enabled = False  # the counter does not know its fused kernels
    counts = {}
    for name, (module, shape) in _programs().items():
        x = torch.zeros(shape)
        with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
            saving.zeroed(module)(x)
        counts[name] = counter.get_total_flops()
        saving.save_deflated(torch.export.export(module, (x,)), _FOLDER / f"{name}.pt2")
    (_FOLDER / "flops.json").write_text(json.dumps(counts, indent=1) + "\n")


if __name__ == "__main__":
    main()
