"""Turns observations into the rules of a profile. Start at `pipeline`."""
