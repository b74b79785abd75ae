"""Exports samples in batches, lowers them with a real backend, and notes what became of each. Start at `observer`."""
