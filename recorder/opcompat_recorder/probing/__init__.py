"""Asks a backend about each lowered call alone, so that one call's failure hides no other. Start at `probes`."""
