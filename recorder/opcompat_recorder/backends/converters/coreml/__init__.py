"""Core ML. Only conversion is recorded, as loading a model takes a Mac."""
