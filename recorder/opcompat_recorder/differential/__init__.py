"""Compares opcompat with a real backend, on programs that no recording has seen. Start at `__main__`."""
