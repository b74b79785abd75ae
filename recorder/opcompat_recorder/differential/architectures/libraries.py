"""Public architectures from torchvision, timm and transformers, cut to one or two blocks, with random weights."""

from random import Random
from typing import Any

import timm
import torch
import transformers
from timm.models import metaformer, mlp_mixer
from torchvision import models
from torchvision.models import convnext, efficientnet, mobilenetv3, regnet

from opcompat_recorder.differential.architectures import model
from opcompat_recorder.differential.architectures.model import BATCH, LONGEST, VOCABULARY, WIDTH, Model, Net, one_of

_VISION_TRANSFORMERS = (
    "vit_tiny_patch16_224",
    "deit3_small_patch16_224",
    "eva02_tiny_patch14_224",
    "beit_base_patch16_224",
)
_ENCODERS = ("albert", "bert", "deberta-v2", "distilbert", "electra", "modernbert", "mpnet", "roberta", "roformer")
_DECODERS = ("gemma", "gemma2", "gpt2", "gpt_neox", "granite", "llama", "mistral", "olmo2", "phi", "qwen2", "qwen3")

# The configurations of transformers have many names for the same sizes.
_SMALL = {
    **dict.fromkeys(("hidden_size", "embedding_size", "pooler_hidden_size"), WIDTH),
    **dict.fromkeys(("intermediate_size", "hidden_dim", "encoder_ffn_dim"), 2 * WIDTH),
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "head_dim": WIDTH // 2,
    "vocab_size": VOCABULARY,
    "max_position_embeddings": 4 * LONGEST,
    **dict.fromkeys(("pad_token_id", "bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"), 1),
    "use_cache": False,
}


def _classifier(module: torch.nn.Module) -> Model:
    return Model(module, (torch.randn(2, 3, 16, 16),), (BATCH,))


def from_torchvision(chance: Random) -> Model:
    kernel, stride, expansion = chance.choice((3, 5)), chance.randint(1, 2), chance.randint(1, 3)
    excites, function = chance.random() < 0.6, chance.choice(("RE", "HS"))
    mobile = mobilenetv3.InvertedResidualConfig(8, kernel, 8 * expansion, 8, excites, function, stride, 1, 1.0)
    efficient = one_of(chance, efficientnet.MBConvConfig, efficientnet.FusedMBConvConfig)
    regular = regnet.BlockParams([1], [16], [8], [1.0], [stride], 0.25 if excites else None)
    build = one_of(
        chance,
        lambda: models.MobileNetV2(4, 0.25, [[expansion, 32, 1, stride]]),
        lambda: models.MobileNetV3([mobile], WIDTH, 4),
        lambda: models.EfficientNet([efficient(expansion, kernel, stride, 8, 8, 1)], 0.1, num_classes=4),
        lambda: models.ConvNeXt([convnext.CNBlockConfig(WIDTH, None, 2)], num_classes=4),
        lambda: models.RegNet(regular, 4, 8),
        lambda: models.VisionTransformer(16, 4 * stride, 1, 2, WIDTH, WIDTH * expansion, num_classes=4),
        lambda: models.shufflenetv2.InvertedResidual(3, 8, 2),
    )
    return _classifier(build())


def from_timm(chance: Random) -> Model:
    patches = {"img_size": 16, "patch_size": chance.choice((4, 8)), "embed_dim": WIDTH, "num_classes": 4}
    pool = chance.choice(("token", "avg"))
    name = chance.choice(_VISION_TRANSFORMERS)
    block = chance.choice((mlp_mixer.MixerBlock, mlp_mixer.ResBlock))
    mixer = chance.choice((metaformer.Pooling, metaformer.SepConv))
    build = one_of(
        chance,
        *[lambda: timm.create_model(name, depth=1, num_heads=2, global_pool=pool, **patches)] * 2,
        lambda: mlp_mixer.MlpMixer(num_blocks=1, block_layer=block, mlp_ratio=2, **patches),
        lambda: metaformer.MetaFormer(num_classes=4, depths=(1,), dims=(WIDTH,), token_mixers=mixer),
    )
    return _classifier(build())


def _small(kind: Any, name: str, chance: Random, **settings: Any) -> torch.nn.Module:
    usual = transformers.AutoConfig.for_model(name)
    wanted = {**_SMALL, "num_key_value_heads": chance.randint(1, 2), **settings}
    known = {usual.attribute_map.get(key, key): value for key, value in wanted.items()}
    config = transformers.AutoConfig.for_model(name, **{key: known[key] for key in known if key in vars(usual)})
    is_eager = chance.random() < 0.3
    return kind.from_config(config, **({"attn_implementation": "eager"} if is_eager else {}))


def text_encoder(chance: Random) -> Model:
    kind = chance.choice((transformers.AutoModel, transformers.AutoModelForTokenClassification))
    encoder = _small(kind, chance.choice(_ENCODERS), chance)
    ids, bounds = model.tokens(2, chance.randint(4, 9)), chance.choice(({1: LONGEST}, {**BATCH, 1: LONGEST}))
    module = Net(lambda net, ids, mask: net.model(ids, attention_mask=mask)[0], model=encoder)
    return Model(module, (ids, torch.ones_like(ids)), (bounds, bounds))


def media_encoder(chance: Random) -> Model:
    name = chance.choice(("vit", "dinov2", "siglip_vision_model", "clip_vision_model", "wav2vec2", "hubert"))
    convolutions = {"conv_dim": (8, 8), "conv_stride": (4, 2), "conv_kernel": (8, 3), "num_conv_pos_embeddings": 4}
    encoder = _small(transformers.AutoModel, name, chance, image_size=16, patch_size=8, **convolutions)
    example = torch.randn(2, 80) if encoder.main_input_name == "input_values" else torch.randn(2, 3, 16, 16)
    return Model(Net(lambda net, x: net.model(x)[0], model=encoder), (example,), (BATCH,))


def causal_lm(chance: Random) -> Model:
    decoder = _small(transformers.AutoModelForCausalLM, chance.choice(_DECODERS), chance, tie_word_embeddings=False)
    module = Net(lambda net, ids: net.model(ids).logits, model=decoder)
    return Model(module, (model.tokens(1, chance.randint(2, 6)),), ({1: LONGEST},))
