"""Writes pairs of programs that differ in a way that no verdict shows, for the tests of the gate. Needs ExecuTorch.

Usage: python -m opcompat_recorder.programs.changes
"""

import torch
from executorch.exir import to_edge_transform_and_lower
from torch import Tensor, nn
from torch.export import ExportedProgram, export

from opcompat_recorder.backends.executorch.delegation import Partitioner
from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, zeroed

FOLDER = REPOSITORY / "cli/src/test/resources/changes"


def layers() -> nn.Module:
    return nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2))


class TakesX(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = layers()

    def forward(self, x: Tensor) -> Tensor:
        scores: Tensor = self.layers(x)
        return scores


class TakesFeatures(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = layers()

    def forward(self, features: Tensor) -> Tensor:
        scores: Tensor = self.layers(features)
        return scores


def exported(model: nn.Module) -> ExportedProgram:
    return export(zeroed(model), (torch.zeros(2, 4),))


def main() -> None:
    save_deflated(exported(TakesX()), FOLDER / "input_named_x.pt2")
    save_deflated(exported(TakesFeatures()), FOLDER / "input_named_features.pt2")
    for name, partitioners in (("delegated", [Partitioner()]), ("not_delegated", [])):
        edge = to_edge_transform_and_lower(exported(TakesX()), partitioner=partitioners)
        (FOLDER / f"{name}.pte").write_bytes(edge.to_executorch().buffer)


if __name__ == "__main__":
    main()
