"""Small models whose structure a seed varies. Each builder takes a `Random` and returns a `Model`."""

from collections.abc import Callable
from random import Random

from opcompat_recorder.differential.architectures import control_flow, images, libraries, sequences, stateful, tables
from opcompat_recorder.differential.architectures.model import Model

BUILDERS: dict[str, Callable[[Random], Model]] = {
    "conv_net": images.conv_net,
    "residual_net": images.residual_net,
    "unet": images.unet,
    "upscaler": images.upscaler,
    "detection_head": images.detection_head,
    "preprocessing": images.preprocessing,
    "postprocessing": images.postprocessing,
    "mlp": tables.mlp,
    "recommender": tables.recommender,
    "text_classifier": sequences.text_classifier,
    "rnn": sequences.rnn,
    "attention": sequences.attention,
    "audio_front_end": sequences.audio_front_end,
    "temporal_conv": sequences.temporal_conv,
    "cond": control_flow.cond,
    "while_loop": control_flow.while_loop,
    "map": control_flow.mapped,
    "data_dependent": control_flow.data_dependent,
    "cached_attention": stateful.cached_attention,
    "streaming": stateful.streaming,
    "torchvision": libraries.from_torchvision,
    "timm": libraries.from_timm,
    "text_encoder": libraries.text_encoder,
    "media_encoder": libraries.media_encoder,
    "causal_lm": libraries.causal_lm,
}
