"""Asks real PyTorch and real backends what they do, and writes the answers as opcompat's data."""
