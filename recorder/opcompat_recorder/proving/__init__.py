"""Proves the recipes against PyTorch and a real backend, and bundles them for the analyzer. Start at `__main__`."""
