"""Lets Torch-TensorRT's Python code load on a machine with no GPU and no TensorRT.

Its lowering, validators and partitioners never call TensorRT, but its modules name TensorRT's types on import.
"""

import importlib
import importlib.metadata
import os
import re
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any

import torch

_MOST_DIMENSIONS = 8
_PLUGINS = ("ScatterAdd", "ScatterElements")  # as in the published wheels
_ABSENT = ("tensorrt_rtx", "plugin")


class _AnyName(type):
    """A class with every public attribute, each such a class again: it passes for a type and for an enum."""

    def __getattr__(cls, name: str) -> Any:
        return _invent(cls, name)


def _invent(owner: Any, name: str) -> Any:
    if name.startswith("_") or name in _ABSENT:
        raise AttributeError(name)
    setattr(owner, name, _AnyName(name, (), {"__init__": lambda *_, **__: None}))
    return getattr(owner, name)


def _install(name: str, **members: Any) -> Any:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members, __spec__=ModuleSpec(name, None))
    return module


def _required_tensorrt() -> str:
    requirements = " ".join(importlib.metadata.requires("torch-tensorrt") or [])
    return re.findall(r"\btensorrt<[\d.]+,>=([\d.]+)", requirements)[0]


def import_torch_tensorrt() -> Any:
    # PyTorch checks for a GPU when these load, and must see the real machine.
    importlib.import_module("torch._dynamo")
    importlib.import_module("torch._inductor.constant_folding")

    plugins = SimpleNamespace(get_creator=lambda name, *_: object() if name in _PLUGINS else None)
    tensorrt = _install("tensorrt", __version__=_required_tensorrt(), __path__=[], __file__="stand-in")
    vars(tensorrt).update(
        tensorrt=tensorrt, get_plugin_registry=lambda: plugins, __getattr__=lambda name: _invent(tensorrt, name)
    )
    tensorrt.Dims.MAX_DIMS = _MOST_DIMENSIONS
    _install("dllist", dllist=list)
    vars(torch.cuda).update(
        current_device=lambda: 0,
        get_device_capability=lambda *_, **__: (9, 0),
        mem_get_info=lambda *_, **__: (2**36, 2**36),
    )
    if not hasattr(torch._C, "_CudaDeviceProperties"):
        vars(torch._C)["_CudaDeviceProperties"] = object
    os.environ["USE_TRTLLM_PLUGINS"] = "0"  # or it downloads them

    # The wheel's native runtime needs CUDA; without those files the package runs as its Python-only build.
    exists = os.path.isfile
    os.path.isfile = lambda path: "libtorchtrt" not in str(path) and exists(path)
    try:
        package = importlib.import_module("torch_tensorrt")
    finally:
        os.path.isfile = exists
    package.Device.to = lambda *_: torch.device("cpu")
    return package
