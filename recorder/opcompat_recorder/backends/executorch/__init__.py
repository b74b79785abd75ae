"""ExecuTorch's lowering and runtime, with portable kernels alone and with XNNPACK. Start at `portable`."""
