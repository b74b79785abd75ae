"""Tool chains that take a whole program, and stop at the first call that they cannot convert. Start at `converter`."""
