"""The ONNX exporter of PyTorch. Start at `exporter`."""
