"""LiteRT, from `litert_torch.convert` to a run in the interpreter."""
