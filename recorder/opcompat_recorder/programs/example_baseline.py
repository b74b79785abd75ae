"""Writes the examples project's baseline: its models as they were before one pull request. Run it after the others.

That pull request breaks the keyword spotter, mends the intent classifier, and adds the quantized gesture classifier.

Usage: python -m opcompat_recorder.programs.example_baseline
"""

import shutil

import torch
from torch import Tensor
from torch.export import export

from opcompat_recorder.programs.examples import MeanLevel, keyword_spotter
from opcompat_recorder.programs.gallery import IntentClassifier
from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, zeroed

UNCHANGED = (
    "main/assets/keyword_spotter.onnx",
    "main/assets/keyword_spotter.pte",
    "main/models/resnet18.pt2",
    "gallery/models/pose_tracker.pt2",
    "gallery/models/sales_forecaster.pt2",
    "gallery/models/speech_denoiser.pt2",
)


class MedianIntentClassifier(IntentClassifier):
    """Pools the tokens by their median, which few backends have."""

    def forward(self, tokens: Tensor) -> Tensor:
        return self.classifier(self.encoder(self.embedding(tokens)).median(dim=1).values)


def main() -> None:
    sources = REPOSITORY / "examples" / "src"
    baseline = sources / "baseline"
    save_deflated(keyword_spotter(MeanLevel()), baseline / "keyword_spotter.pt2")
    tokens = torch.zeros(1, 32, dtype=torch.int64)
    save_deflated(export(zeroed(MedianIntentClassifier()), (tokens,)), baseline / "intent_classifier.pt2")
    for model in UNCHANGED:
        shutil.copy(sources / model, baseline)


if __name__ == "__main__":
    main()
