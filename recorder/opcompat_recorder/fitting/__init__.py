"""Turns an operator's observations into its entry in a profile. Start at `entry.fit`."""
