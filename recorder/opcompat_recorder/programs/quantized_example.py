"""Exports the examples project's quantized model. It needs ExecuTorch and torchao.

Usage: python -m opcompat_recorder.programs.quantized_example
"""

import torch
from executorch.backends.xnnpack.quantizer import xnnpack_quantizer
from torch import Tensor, nn
from torch.export import export
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, zeroed

GESTURES = 8


class GestureClassifier(nn.Module):
    """Names the gesture in a frame from a phone's camera."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            nn.Conv2d(3, 16, 3, stride=2), nn.ReLU(), nn.Conv2d(16, 32, 3, stride=2), nn.ReLU(), nn.AdaptiveAvgPool2d(1)
        )
        self.classifier = nn.Linear(32, GESTURES)

    def forward(self, frame: Tensor) -> Tensor:
        return self.classifier(self.features(frame).flatten(1))


def main() -> None:
    inputs = (torch.ones(1, 3, 96, 96),)
    config = xnnpack_quantizer.get_symmetric_quantization_config(is_per_channel=True)
    quantizer = xnnpack_quantizer.XNNPACKQuantizer().set_global(config)
    observed = prepare_pt2e(export(zeroed(GestureClassifier()), inputs).module(), quantizer)
    observed(*inputs)
    program = export(convert_pt2e(observed), inputs)
    save_deflated(program, REPOSITORY / "examples" / "src" / "gallery" / "models" / "gesture_classifier_int8.pt2")


if __name__ == "__main__":
    main()
