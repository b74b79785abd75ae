"""The operators that a backend's lowering refuses in a saved program, for the fixtures of `verdicts`."""

from pathlib import Path
from typing import Any

import torch

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.observing.errors import summary_of
from opcompat_recorder.stages import FALLBACK_KINDS


def ask(backend: Backend, path: Path) -> dict[str, Any]:
    """The verdict and the operators that cause it; only an error if this PyTorch cannot load the file."""
    try:
        program = torch.export.load(path)
    except Exception as error:
        return {"error": summary_of(error)}
    try:
        refusals = backend.lower(program, program.example_inputs[0]).refusals
    except Exception as error:
        return {"verdict": "blocked", "causes": [], "error": summary_of(error)}
    falls_back = any(stage.falls_back for stage in backend.stages())
    blocks = not falls_back or any(r.kind not in FALLBACK_KINDS for r in refusals.values())
    return {
        "verdict": "runs" if not refusals else "blocked" if blocks else "fallsBack",
        "causes": sorted({operators.name_of(node.target) for node in refusals}),
        "error": next((refusal.reason for refusal in refusals.values()), ""),
    }
