"""Public architectures at small sizes, with no pretrained weights. Every fourth has a dynamic batch or length."""

import importlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch.export import Dim, ExportedProgram

from opcompat_recorder.programs.saving import zeroed

Options = dict[str, Any]
_STAGES = (1, 1, 1, 1)
_VIT: Options = {"depth": 1, "img_size": 64}

_TORCHVISION: dict[str, Options] = {
    "squeezenet1_1": {},
    "shufflenet_v2_x0_5": {},
    "mnasnet0_5": {},
    "regnet_x_400mf": {},
    "googlenet": {"aux_logits": False, "init_weights": False},
    "efficientnet_b0": {},
    "convnext_tiny": {},
    "quantized_resnet18": {},
    "r3d_18": {},
    "raft_small": {},
}

_TIMM: dict[str, Options] = {
    "resnet10t": {},
    "seresnet18": {"layers": _STAGES},
    "ecaresnet26t": {"layers": _STAGES},
    "resnest14d": {},
    "skresnet18": {"layers": _STAGES},
    "resnetblur18": {"layers": _STAGES},
    "test_nfnet": {},
    "test_efficientnet_gn": {},
    "test_byobnet": {},
    "convnextv2_atto": {"depths": _STAGES},
    "edgenext_xx_small": {"depths": _STAGES, "global_block_counts": (0, 1, 0, 1)},
    "pvt_v2_b0": {"depths": _STAGES},
    "davit_tiny": {"depths": _STAGES},
    "mambaout_femto": {"depths": _STAGES},
    "inception_next_atto": {"depths": _STAGES},
    "deit_tiny_distilled_patch16_224": _VIT,
    "beit_base_patch16_224": _VIT,
    "eva02_tiny_patch14_224": {"depth": 1, "img_size": 56},
    "cait_xxs24_224": _VIT,
    "xcit_nano_12_p16_224": _VIT,
    "convit_tiny": _VIT,
    "swinv2_cr_tiny_224": {"depths": (2, 1, 1, 1), "img_size": 64, "window_size": 2},
    "sequencer2d_s": {"layers": (1, 1, 1, 1), "img_size": 28},
}

_TEXT = [
    "albert",
    "bart",
    "bloom",
    "codegen",
    "convbert",
    "deberta-v2",
    "distilbert",
    "electra",
    "falcon",
    "fnet",
    "gemma2",
    "gpt_neox",
    "gptj",
    "mamba",
    "mistral",
    "mobilebert",
    "modernbert",
    "mpnet",
    "mpt",
    "olmo2",
    "opt",
    "phi",
    "qwen3",
    "roberta",
    "roformer",
    "squeezebert",
    "stablelm",
    "t5",
    "xlnet",
]
_IMAGE = ["convnext", "dinov2", "segformer", "yolos"]
_AUDIO = ["wav2vec2", "wavlm"]

_SMALL: Options = {
    **dict.fromkeys(("hidden_size", "embedding_size", "word_embed_proj_dim", "pooler_hidden_size"), 64),
    **dict.fromkeys(("num_hidden_layers", "decoder_layers", "num_decoder_layers"), 1),
    **dict.fromkeys(("num_attention_heads", "decoder_attention_heads"), 4),
    **dict.fromkeys(("intermediate_size", "ffn_dim", "d_ff", "d_inner", "encoder_ffn_dim", "decoder_ffn_dim"), 64),
    **dict.fromkeys(("head_dim", "d_head", "d_kv"), 16),
    "num_key_value_heads": 2,
    "rotary_dim": 8,
    "use_cache": False,
}


def exporters() -> Iterator[tuple[str, Callable[[], ExportedProgram]]]:
    builders: dict[str, Callable[[], tuple[torch.nn.Module, torch.Tensor]]] = {
        **{f"torchvision-{name}": partial(_torchvision, name, options) for name, options in _TORCHVISION.items()},
        **{f"timm-{name}": partial(_timm, name, options) for name, options in _TIMM.items()},
        **{f"transformers-{name}": partial(_transformer, name) for name in (*_TEXT, *_IMAGE, *_AUDIO)},
    }
    for index, (name, build) in enumerate(builders.items()):
        yield name, partial(_export, build, dynamic=index % 4 == 3)


def _export(build: Callable[[], tuple[torch.nn.Module, torch.Tensor]], dynamic: bool) -> ExportedProgram:
    model, example = build()
    sizes = dict.fromkeys((0, 1) if example.dtype == torch.int64 else (0,), Dim.AUTO)
    return torch.export.export(zeroed(model), (example,), dynamic_shapes=(sizes,) if dynamic else None, strict=False)


class _FirstOutput(torch.nn.Module):
    """Gives every model one tensor in and one out, so that loading needs none of its library's classes."""

    def __init__(self, model: torch.nn.Module, call: Callable[[torch.nn.Module, torch.Tensor], Any]) -> None:
        super().__init__()
        self.model, self.call = model, call

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.call(self.model, x)[0]


def _torchvision(name: str, options: Options) -> tuple[torch.nn.Module, torch.Tensor]:
    model = importlib.import_module("torchvision").models.get_model(name, **options)
    if name.startswith("raft"):
        return _FirstOutput(model, lambda raft, x: raft(x, x.flip(3), num_flow_updates=1)), torch.rand(2, 3, 128, 128)
    return model, torch.rand(2, 3, 4, 32, 32) if name.startswith("r3d") else torch.rand(2, 3, 64, 64)


def _timm(name: str, options: Options) -> tuple[torch.nn.Module, torch.Tensor]:
    size = options.get("img_size", 64)
    return importlib.import_module("timm").create_model(name, num_classes=10, **options), torch.rand(2, 3, size, size)


def _transformer(name: str) -> tuple[torch.nn.Module, torch.Tensor]:
    transformers = importlib.import_module("transformers")
    usual = transformers.AutoConfig.for_model(name)
    settings = {
        usual.attribute_map.get(key, key): value
        for key, value in _SMALL.items()
        if usual.attribute_map.get(key, key) in vars(usual) and isinstance(getattr(usual, key), int | None)
    }
    if name in _IMAGE:
        settings |= {"depths": list(_STAGES)} if hasattr(usual, "depths") else {}
        example = torch.rand(2, 3, 64, 64) if name != "dinov2" else torch.rand(2, 3, 56, 56)
    else:
        example = torch.rand(2, 1600) if name in _AUDIO else torch.ones(2, 8, dtype=torch.int64)
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(name, **settings))

    def call(model: Any, x: torch.Tensor) -> Any:
        if model.config.is_encoder_decoder:
            return model(x, attention_mask=torch.ones_like(x), decoder_input_ids=x)
        return model(x, attention_mask=torch.ones_like(x)) if name in _TEXT and name != "fnet" else model(x)

    return _FirstOutput(model, call), example
