"""The backends by name. Each is imported only when asked for, as no environment holds them all."""

import contextlib
import functools
import gc
import importlib
import logging
import typing
import warnings

import torch

from opcompat_recorder.backends.backend import Backend

_CLASSES = {
    "composite": "composite.Composite",
    "core-aten": "core_aten.CoreAten",
    "coreml": "converters.coreml.backend.CoreMl",
    "executorch": "executorch.portable.Portable",
    "executorch-xnnpack": "executorch.xnnpack.Xnnpack",
    "litert": "converters.litert.backend.LiteRt",
    "onnx": "onnx.exporter.Onnx",
    "openvino": "converters.openvino.backend.OpenVino",
    "tensorrt": "tensorrt.TensorRt",
}
NAMES = tuple(_CLASSES)
RECORDED = tuple(name for name in NAMES if name != "executorch-xnnpack")
"""XNNPACK's profile comes out of ExecuTorch's recording, as they share most stages."""


def load(name: str) -> Backend:
    prepare_torch()
    module, _, class_name = _CLASSES[name].rpartition(".")
    backend: Backend = getattr(importlib.import_module(f"{__package__}.{module}"), class_name)()
    _spare_repeated_work()
    return backend


def prepare_torch() -> None:
    """Quiets PyTorch, and registers the operator libraries that programs commonly call."""
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    torch.set_num_threads(1)
    importlib.import_module("torch.ao.quantization.fx._decomposed")
    for library in ("torch.export.custom_ops", "torchvision", "torchao.quantization.quant_primitives"):
        with contextlib.suppress(ImportError):
            importlib.import_module(library)


def _spare_repeated_work() -> None:
    """Removes costs that would dwarf a small program's lowering, and that change no answer."""
    utilities = importlib.import_module("torch._export.utils")
    if hasattr(utilities, "_materialize_cpp_cia_ops"):
        vars(utilities)["_materialize_cpp_cia_ops"] = functools.cache(utilities._materialize_cpp_cia_ops)
    # Each lowering calls `py_impl` thousands of times, and most of that goes into evaluating its annotations.
    vars(torch._ops)["Callable"] = typing.Callable  # this one remembers its subscripts
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000, 20, 20)
