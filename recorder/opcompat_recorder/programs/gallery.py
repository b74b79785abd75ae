"""Exports the examples project's other programs, which between them meet every verdict.

Usage: python -m opcompat_recorder.programs.gallery
"""

import torch
from torch import Tensor, nn
from torch.export import export

from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, zeroed

FFT_SIZE = 128
STATE_SIZE = 6
WIDTH = 64


class Denoiser(nn.Module):
    """Scales each bin of a spectrogram, and turns the result back into sound."""

    window: Tensor

    def __init__(self) -> None:
        super().__init__()
        bins = FFT_SIZE // 2 + 1
        self.register_buffer("window", torch.hann_window(FFT_SIZE))
        self.mask = nn.Sequential(
            nn.Conv1d(bins, WIDTH, 3, padding=1), nn.PReLU(), nn.Conv1d(WIDTH, bins, 1), nn.Sigmoid()
        )

    def forward(self, sound: Tensor) -> Tensor:
        spectrum = torch.stft(sound, FFT_SIZE, window=self.window, return_complex=True)
        cleaned = spectrum * self.mask(spectrum.abs())
        return torch.istft(cleaned, FFT_SIZE, window=self.window)


class KalmanUpdate(nn.Module):
    def forward(self, state: Tensor, covariance: Tensor, seen: Tensor, noise: Tensor) -> Tensor:
        gain = torch.linalg.solve(covariance + torch.diag_embed(noise), covariance)
        return state + (gain.mT @ (seen - state).unsqueeze(-1)).squeeze(-1)


class Tracker(nn.Module):
    """Corrects a pose by a measurement whose noise a network predicts."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = mlp(WIDTH, 2 * STATE_SIZE)
        self.update = KalmanUpdate()

    def forward(self, features: Tensor, state: Tensor, covariance: Tensor) -> Tensor:
        seen, noise = self.backbone(features).chunk(2, dim=-1)
        return self.update(state, covariance, seen, noise.exp())


class Forecaster(nn.Module):
    """Scores candidate sales figures by a Poisson likelihood, and weighs them by the score."""

    def __init__(self) -> None:
        super().__init__()
        self.rate = mlp(WIDTH, 16)
        self.head = mlp(16, 1)

    def forward(self, history: Tensor, counts: Tensor) -> Tensor:
        log_rate = self.rate(history)
        likelihood = counts * log_rate - log_rate.exp() - torch.lgamma(counts + 1)
        return self.head(likelihood.softmax(dim=-1) * counts)


class IntentClassifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(8000, WIDTH)
        layer = nn.TransformerEncoderLayer(WIDTH, 4, 4 * WIDTH, batch_first=True)
        self.encoder = nn.TransformerEncoder(layer, 2)
        self.classifier = nn.Linear(WIDTH, 20)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.classifier(self.encoder(self.embedding(tokens)).mean(dim=1))


def mlp(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs)
    )


def main() -> None:
    pose = (torch.zeros(1, WIDTH), torch.zeros(1, STATE_SIZE), torch.zeros(1, STATE_SIZE, STATE_SIZE))
    cases: dict[str, tuple[nn.Module, tuple[Tensor, ...]]] = {
        "speech_denoiser": (Denoiser(), (torch.zeros(1, 4096),)),
        "pose_tracker": (Tracker(), pose),
        "sales_forecaster": (Forecaster(), (torch.zeros(1, WIDTH), torch.zeros(1, 16))),
        "intent_classifier": (IntentClassifier(), (torch.zeros(1, 32, dtype=torch.int64),)),
    }
    folder = REPOSITORY / "examples" / "src" / "gallery" / "models"
    for name, (model, inputs) in cases.items():
        save_deflated(export(zeroed(model), inputs), folder / f"{name}.pt2")


if __name__ == "__main__":
    main()
