"""Does to a model what teams do before they ship it, and exports it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import torch
from executorch.backends.xnnpack.quantizer import xnnpack_quantizer
from torch.export import Dim, ExportedProgram, ShapesCollection
from torchao import quantization
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
from torchao.utils import unwrap_tensor_subclass
from transformers import GenerationConfig
from transformers.integrations.executorch import TorchExportableModuleWithStaticCache

from opcompat_recorder.differential.architectures import BUILDERS
from opcompat_recorder.differential.architectures.model import LONGEST, Model, Net
from opcompat_recorder.differential.recipes import CACHES, LAYOUTS, PRECISIONS, SIZES, Recipe

_GROUP = 32


def export(recipe: Recipe) -> ExportedProgram:
    chance = Random(recipe.name)
    torch.manual_seed(chance.getrandbits(32))
    model = BUILDERS[recipe.architecture](chance)
    model.module.eval()
    # Precision comes last, as PT2E traces the model with its final inputs.
    for treatment in (*CACHES, *SIZES, *LAYOUTS, *PRECISIONS):
        if treatment in recipe.treatments:
            model = _TREATMENTS[treatment](model, chance)
    return _exported(model)


def _exported(model: Model) -> ExportedProgram:
    sizes = ShapesCollection()
    for tensor, bounds in zip(model.inputs, model.bounds, strict=False):
        sizes[tensor] = {dimension: Dim.AUTO(max=bound) for dimension, bound in bounds.items()}
    # With gradients on, a write into a cache would make the cache itself require them.
    with torch.no_grad():
        return torch.export.export(
            model.module, model.inputs, dynamic_shapes=sizes if model.is_dynamic else None, strict=model.is_strict
        )


def _cast(model: Model, chance: Random, dtype: torch.dtype) -> Model:
    def cast(tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(dtype) if tensor.is_floating_point() else tensor

    # Module.to leaves out plain attributes. It also replaces buffers, which a static cache refers to a second time.
    for module in model.module.modules():
        for tensor in (*vars(module).values(), *module.parameters(recurse=False), *module.buffers(recurse=False)):
            if isinstance(tensor, torch.Tensor):
                tensor.data = cast(tensor.data)
    return replace(model, inputs=tuple(map(cast, model.inputs)))


def _channels_last(model: Model, chance: Random, inputs: bool, weights: bool) -> Model:
    if weights:
        model.module.to(memory_format=torch.channels_last)
    laid_out = (x.to(memory_format=torch.channels_last) if inputs and x.dim() == 4 else x for x in model.inputs)
    return replace(model, inputs=tuple(laid_out))


def _pt2e(model: Model, chance: Random, dynamic: bool, per_channel: bool) -> Model:
    config = xnnpack_quantizer.get_symmetric_quantization_config(is_per_channel=per_channel, is_dynamic=dynamic)
    observed = prepare_pt2e(_exported(model).module(), xnnpack_quantizer.XNNPACKQuantizer().set_global(config))
    with torch.no_grad():
        observed(*model.inputs)
    return replace(model, module=convert_pt2e(observed))


def _8da4w(module: torch.nn.Module, chance: Random) -> None:
    config = quantization.Int8DynamicActivationIntxWeightConfig(
        weight_dtype=torch.int4, weight_granularity=quantization.PerGroup(_GROUP)
    )
    quantization.quantize_(module, config, _has_whole_groups)


def _weight_only(module: torch.nn.Module, chance: Random) -> None:
    config = quantization.Int8WeightOnlyConfig() if chance.random() < 0.35 else _intx_weights(chance)
    quantization.quantize_(module, config, _has_whole_groups)


def _embedding(module: torch.nn.Module, chance: Random) -> None:
    quantization.quantize_(module, _intx_weights(chance), lambda layer, name: isinstance(layer, torch.nn.Embedding))
    if chance.random() < 0.5:
        _8da4w(module, chance)


def _intx_weights(chance: Random) -> Any:
    granularity = chance.choice((quantization.PerAxis(0), quantization.PerGroup(_GROUP)))
    dtype = chance.choice((torch.int4, torch.int8))
    return quantization.IntxWeightOnlyConfig(weight_dtype=dtype, granularity=granularity)


def _has_whole_groups(layer: torch.nn.Module, name: str) -> bool:
    return type(layer) is torch.nn.Linear and layer.in_features % _GROUP == 0


def _torchao(model: Model, chance: Random, quantize: Callable[[torch.nn.Module, Random], None], unwrap: bool) -> Model:
    quantize(model.module, chance)
    if all(type(weight) is torch.nn.Parameter for weight in model.module.parameters()):
        raise ValueError("no layer of this model can be quantized so")
    return replace(model, module=unwrap_tensor_subclass(model.module)) if unwrap else model


def _cache_in_attributes(model: Model, chance: Random) -> Model:
    for name, buffer in list(model.module.named_buffers(recurse=False)):
        delattr(model.module, name)
        setattr(model.module, name, buffer)
    return model


def _static_cache(model: Model, chance: Random, strict: bool) -> Model:
    language_model, tokens = model.module.model, model.inputs[0][:1].clone()
    language_model.config.use_cache = True
    language_model.generation_config = GenerationConfig(use_cache=True, cache_implementation="static")
    cached = TorchExportableModuleWithStaticCache(language_model, batch_size=1, max_cache_len=2 * LONGEST)
    module = Net(lambda net, ids, positions: net.model(input_ids=ids, cache_position=positions), model=cached)
    return Model(module, (tokens, torch.arange(tokens.shape[1])), ({1: LONGEST}, {0: LONGEST}), is_strict=strict)


_TREATMENTS: dict[str, Callable[[Model, Random], Model]] = {
    # An architecture with state has it in buffers to begin with.
    "cache_in_buffers": lambda model, chance: model,
    "cache_in_attributes": _cache_in_attributes,
    "static_cache": partial(_static_cache, strict=False),
    "static_cache_strict": partial(_static_cache, strict=True),
    "dynamic": lambda model, chance: replace(model, is_dynamic=True),
    "channels_last_inputs": partial(_channels_last, inputs=True, weights=False),
    "channels_last_weights": partial(_channels_last, inputs=False, weights=True),
    "channels_last": partial(_channels_last, inputs=True, weights=True),
    **{name: partial(_cast, dtype=getattr(torch, name)) for name in ("float16", "bfloat16", "float64")},
    **{
        f"pt2e_{when}_per_{unit}": partial(_pt2e, dynamic=when == "dynamic", per_channel=unit == "channel")
        for when in ("static", "dynamic")
        for unit in ("tensor", "channel")
    },
    **{
        f"{name}_{form}": partial(_torchao, quantize=quantize, unwrap=form == "unwrapped")
        for name, quantize in (("8da4w", _8da4w), ("weight_only", _weight_only), ("embedding", _embedding))
        for form in ("wrapped", "unwrapped")
    },
}
