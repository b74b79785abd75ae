"""What a real backend says of a whole saved program."""

import contextlib
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import FALLBACK_KINDS, Backend
from opcompat_recorder.observing.errors import summary_of


def real_answer(backend: Backend, path: Path) -> dict[str, Any]:
    """Kept in a file beside the program."""
    kept = path.with_suffix(f".{backend.name}@{backend.version}.json")
    if not kept.exists():
        with quiet():
            fresh = ask(backend, path)
        kept.write_text(json.dumps(fresh), encoding="utf-8")
    answer: dict[str, Any] = json.loads(kept.read_text(encoding="utf-8"))
    return answer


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
    blocks = backend.header()["unsupported"] == "blocks" or any(r.kind not in FALLBACK_KINDS for r in refusals.values())
    return {
        "verdict": "runs" if not refusals else "blocked" if blocks else "fallsBack",
        "causes": sorted({operators.name_of(node.target) for node in refusals}),
        "error": next((refusal.reason for refusal in refusals.values()), ""),
    }


@contextlib.contextmanager
def quiet() -> Iterator[None]:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        yield
