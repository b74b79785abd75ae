"""Exports the fixtures that tests take through the ONNX exporter's stages, and holds the real one to what they assert.

Usage: python -m opcompat_recorder.programs.onnx_programs
"""

import torch
from torch import Tensor, nn

from opcompat_recorder.backends.onnxruntime import sessions
from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, zeroed

FIXTURES = REPOSITORY / "analyzer-core/src/test/resources/onnxruntime"


class Block(nn.Module):
    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = self.layer(x)
        return result


def main() -> None:
    conv = torch.export.export(zeroed(Block(nn.Conv1d(2, 2, 1))).double(), (torch.zeros(1, 2, 4).double(),))
    norm = torch.export.export(zeroed(Block(nn.LayerNorm(4))), (torch.zeros(2, 4),))
    save_deflated(conv, FIXTURES / "float64_conv.pt2")
    save_deflated(norm, FIXTURES / "layer_norm.pt2")
    assert sessions.load(torch.onnx.export(conv, verbose=False).model_proto).lacking == "Conv"
    for asked, written in ((17, 17), (16, 18)):
        assert torch.onnx.export(norm, opset_version=asked, verbose=False).model.opset_imports[""] == written


if __name__ == "__main__":
    main()
