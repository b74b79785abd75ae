"""A small PrivateUse1 backend in host memory, built from the stubs that opcompat generates.

`check` uses it to test the generators against real libtorch, and `composites` to see what PyTorch calls on a device.
"""
