"""Adapters to the real backends. Start at `backend.Backend`; `registry` lists them by name."""
