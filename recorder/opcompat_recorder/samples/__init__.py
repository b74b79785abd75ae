"""The calls that every backend is asked about. `python -m opcompat_recorder.samples` collects them."""
