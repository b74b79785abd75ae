"""Cuts the signal into frames, and multiplies them by the matrix of the discrete Fourier transform."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes.fft import fourier

PRICE = rounding("Each frame takes n_fft^2 operations, and n_fft may be up to 2,048.", 1e-4)


def _examples(draw: Draw) -> Calls:
    return [
        (draw(2, 24), 8, 4, 8, torch.hann_window(8), False, None, True),
        (draw(20), 8, None, 6, draw(6), True, False, True),
        (draw(16), 8, 2, None, None, False, True, True),
    ]


@replaces("stft", examples=_examples, when="n_fft <= 2048 and return_complex == True and align_to_window == None")
def stft(
    self: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: None = None,
) -> Tensor:
    hop = hop_length or n_fft // 4
    positions = frame_positions(n_fft, hop, 1 + (self.shape[-1] - n_fft) // hop)
    frames = self.index_select(-1, positions.reshape(-1)).unflatten(-1, positions.shape)
    frames = frames * centered_window(window, win_length or n_fft, n_fft)
    return fourier(frames, n_fft, -2, "ortho" if normalized else None, sign=-1, is_halved=onesided is not False)


def frame_positions(n_fft: int, hop: int, frames: int) -> Tensor:
    return torch.arange(n_fft).unsqueeze(-1) + hop * torch.arange(frames)


def centered_window(window: Tensor | None, length: int, n_fft: int) -> Tensor:
    left = (n_fft - length) // 2
    return torch.constant_pad_nd(
        torch.ones(length) if window is None else window, [left, n_fft - length - left]
    ).unsqueeze(-1)
