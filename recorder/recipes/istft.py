"""Multiplies each frame by the matrix of the inverse Fourier transform, and adds the frames where they overlap."""

import torch
from torch import Tensor

from opcompat_recorder.proving.drawing import Draw
from recipes import replaces, rounding
from recipes._examples import Calls
from recipes.fft import irfft
from recipes.stft import centered_window, frame_positions

PRICE = rounding("Each frame takes n_fft^2 operations, and n_fft may be up to 2,048.", 1e-4)


def _examples(draw: Draw) -> Calls:
    window = torch.hann_window(8)
    return [
        (draw(2, 5, 6), 8, 2, 8, window),
        (draw(5, 4), 8, 4, 6, window[1:7], True, True, None, 11),
        (draw(5, 3), 8, None, None, None, False),
        (draw(5, 4), 8, 2, 8, window, True, False, True, 12),
    ]


@replaces(
    "istft",
    examples=_examples,
    dtypes="complex64",
    when="n_fft <= 2048 and size(self, -2) < n_fft and not return_complex",
)
def istft(
    self: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: bool = False,
) -> Tensor:
    hop, window = hop_length or n_fft // 4, centered_window(window, win_length or n_fft, n_fft)
    frames = irfft(self, n_fft, -2, "ortho" if normalized else None) * window
    total, positions = n_fft + hop * (self.shape[-1] - 1), frame_positions(n_fft, hop, self.shape[-1])
    flat = frames.flatten(-2)
    signal = torch.zeros(*flat.shape[:-1], total).scatter_add(-1, positions.reshape(-1).expand(flat.shape), flat)
    envelope = torch.zeros(total).scatter_add(
        0, positions.reshape(-1), (window * window).expand(positions.shape).reshape(-1)
    )
    start = n_fft // 2 if center else 0
    end = total - start if length is None else start + length
    return torch.constant_pad_nd(signal[..., start:end] / envelope[start:end], [0, max(0, end - total)])
