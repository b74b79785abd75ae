"""Crosses architectures with what teams do to a model before they ship it. The seed decides every pairing."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

# Each architecture with what it has, which decides the treatments that apply to it. `linear` is a Linear layer
# whose width suits quantization in groups, `image` a 4-D input, and `sizes` a size that can be dynamic.
ARCHITECTURES = {
    name: frozenset(traits.split())
    for name, traits in {
        "conv_net": "layers linear image sizes",
        "residual_net": "layers image sizes",
        "unet": "layers image sizes",
        "upscaler": "layers image sizes",
        "detection_head": "layers image sizes",
        "preprocessing": "layers sizes",
        "postprocessing": "image sizes",
        "mlp": "layers linear sizes",
        "recommender": "layers linear embedding sizes",
        "text_classifier": "layers linear embedding sizes",
        "rnn": "layers linear sizes",
        "attention": "layers linear sizes",
        "audio_front_end": "layers sizes",
        "temporal_conv": "layers sizes",
        "cond": "sizes",
        "while_loop": "sizes",
        "map": "sizes",
        "data_dependent": "linear sizes",
        "cached_attention": "layers linear embedding state sizes",
        "streaming": "layers linear state",
        "torchvision": "layers image sizes",
        "timm": "layers linear image sizes",
        "text_encoder": "layers linear embedding sizes",
        "media_encoder": "layers linear sizes",
        "causal_lm": "linear embedding generates sizes",
    }.items()
}

# Each treatment with the trait that it needs. A program has at most one of each table.
CACHES = {
    "cache_in_buffers": "state",
    "cache_in_attributes": "state",
    "static_cache": "generates",
    "static_cache_strict": "generates",
}
PRECISIONS = {
    "float16": None,
    "bfloat16": None,
    "float64": None,
    "pt2e_static_per_tensor": "layers",
    "pt2e_static_per_channel": "layers",
    "pt2e_dynamic_per_tensor": "linear",
    "pt2e_dynamic_per_channel": "linear",
    "8da4w_wrapped": "linear",
    "8da4w_unwrapped": "linear",
    "weight_only_wrapped": "linear",
    "weight_only_unwrapped": "linear",
    "embedding_wrapped": "embedding",
    "embedding_unwrapped": "embedding",
}
LAYOUTS = {"channels_last_inputs": "image", "channels_last_weights": "image", "channels_last": "image"}
SIZES = {"dynamic": "sizes"}
TREATMENTS: dict[str, str | None] = {**CACHES, **PRECISIONS, **LAYOUTS, **SIZES}

# A draw goes through this list again and again. None is a model that is exported as it is.
_ROUND = (*TREATMENTS, "float16", "pt2e_static_per_channel", "dynamic", "dynamic", None, None, None)
_CANDIDATES = 4


@dataclass(frozen=True)
class Recipe:
    name: str
    """Also seeds the architecture's structure and weights."""
    architecture: str
    treatments: tuple[str, ...]


def recipes(count: int, seed: int) -> Iterator[list[Recipe]]:
    """For each program some candidates with the same main treatment, of which the first that exports is taken."""
    chance, uses = random.Random(seed), Counter[str]()
    waiting: list[str | None] = []
    for index in range(count):
        waiting = waiting or chance.sample(_ROUND, len(_ROUND))
        main = waiting.pop()
        suitable = [name for name in ARCHITECTURES if main is None or _applies(main, name)]
        chance.shuffle(suitable)
        suitable.sort(key=uses.__getitem__)
        uses[suitable[0]] += 1
        candidates = []
        for letter, architecture in zip("abcd", suitable * _CANDIDATES, strict=False):
            treatments = _combined(main, architecture, chance) if main else ()
            name = "-".join((f"{seed}-{index:03}{letter}", architecture, *treatments))
            candidates.append(Recipe(name, architecture, treatments))
        yield candidates


def _applies(treatment: str, architecture: str) -> bool:
    return TREATMENTS[treatment] in (None, *ARCHITECTURES[architecture])


def _combined(main: str, architecture: str, chance: random.Random) -> tuple[str, ...]:
    """Teams stack treatments, as in a 4-bit model with a cache and a dynamic length."""
    chosen = []
    for table, odds in ((CACHES, 0.3), (PRECISIONS, 0.3), (LAYOUTS, 0.1), (SIZES, 0.25)):
        possible = [each for each in table if _applies(each, architecture)]
        if main in table:
            chosen.append(main)
        elif possible and chance.random() < odds:
            chosen.append(chance.choice(possible))
    return tuple(chosen)
