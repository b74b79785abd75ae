"""The least that PyTorch must do to tell whether the ONNX exporter has a converter for every lowered operator.

Usage: python judge.py FILE.pt2
"""

import sys

import torch
from torch.onnx._internal.exporter import _analysis, _core, _registration


def main() -> None:
    registry = _registration.ONNXRegistry.from_torchlib()
    lowered = _core._prepare_exported_program_for_export(torch.export.load(sys.argv[1]), registry=registry)
    for node in lowered.graph.nodes:
        node.meta.setdefault("tensor_meta", None)  # The analysis reads it, and loading does not restore it.
    _analysis.analyze(lowered, registry)


if __name__ == "__main__":
    main()
