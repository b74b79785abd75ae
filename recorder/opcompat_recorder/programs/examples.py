"""Exports the programs of the examples project. Usage: python -m opcompat_recorder.programs.examples"""

from pathlib import Path

import torch
import torchvision
from torch import Tensor, nn
from torch.export import Dim, ExportedProgram, export

from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, with_portable_frames, zeroed

# The saved examples and the manual name lines of this file. Export them again if you move one.
MEL_BANDS = 40
CHANNELS = 32
KEYWORDS = 12


class MeanLevel(nn.Module):
    """Divides each band by its mean over the whole clip."""

    def forward(self, energy: Tensor) -> Tensor:
        level = energy.mean(dim=-1, keepdim=True)
        return torch.log1p(energy / (level + 1e-6))


class RunningPeakLevel(nn.Module):
    """Divides each band by its peak so far, which suits streaming. ONNX has no cummax."""

    def forward(self, energy: Tensor) -> Tensor:
        level = torch.cummax(energy, dim=-1).values
        return torch.log1p(energy / (level + 1e-6))


class KeywordSpotter(nn.Module):
    def __init__(self, normalize: nn.Module) -> None:
        super().__init__()
        self.normalize = normalize
        self.encoder = nn.Sequential(
            nn.Conv1d(MEL_BANDS, CHANNELS, 5, padding=2),
            nn.BatchNorm1d(CHANNELS),
            nn.ReLU(),
            nn.Conv1d(CHANNELS, CHANNELS, 3, padding=1),
            nn.ReLU(),
        )
        self.classifier = nn.Linear(CHANNELS, KEYWORDS)

    def forward(self, energy: Tensor) -> dict[str, Tensor]:
        features = self.encoder(self.normalize(energy)).mean(dim=-1)
        scores = self.classifier(features).softmax(dim=-1)
        return {"scores": scores, "keyword": scores.argmax(dim=-1)}


def keyword_spotter(normalize: nn.Module) -> ExportedProgram:
    shapes = {"energy": {0: Dim("batch", min=1, max=64)}}
    return export(zeroed(KeywordSpotter(normalize)), (torch.zeros(2, MEL_BANDS, 100),), dynamic_shapes=shapes)


def resnet18() -> ExportedProgram:
    return export(zeroed(torchvision.models.resnet18()), (torch.zeros(1, 3, 224, 224),))


def save_onnx(path: Path) -> None:
    """The previous version of the keyword spotter, as a service ships it. The present one does not export."""
    program = with_portable_frames(keyword_spotter(MeanLevel()))
    exported = torch.onnx.export(program, input_names=["energy"], output_names=["scores", "keyword"], verbose=False)
    exported.save(path)


def main() -> None:
    sources = REPOSITORY / "examples" / "src"
    save_deflated(resnet18(), sources / "main" / "models" / "resnet18.pt2")
    save_deflated(keyword_spotter(RunningPeakLevel()), sources / "main" / "models" / "keyword_spotter.pt2")
    save_onnx(sources / "main" / "assets" / "keyword_spotter.onnx")


if __name__ == "__main__":
    main()
