"""ONNX Runtime on the CPU: what a session can be made from. Start at `__main__`. Nothing here imports PyTorch."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
