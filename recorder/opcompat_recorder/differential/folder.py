"""What a draw's folder holds: NAME.pt2 or NAME.onnx for each program, and NAME.JUDGE.json for each real answer."""

import json
from dataclasses import dataclass
from pathlib import Path

from opcompat_recorder.differential.trial import Answer

COMPOSITION_PREFIX = "composition-"


@dataclass(frozen=True)
class Target:
    """One of opcompat's backends."""

    judge: str
    """The real tool chain that answers for it."""
    package: str
    """The package whose version names its profile."""


TARGETS = {
    "onnx": Target("onnxruntime", "torch"),
    "onnxruntime": Target("onnxruntime", "onnxruntime"),
    "executorch": Target("executorch", "executorch"),
    "executorch-xnnpack": Target("executorch-xnnpack", "executorch"),
    "tensorrt": Target("tensorrt", "torch-tensorrt"),
    "core-aten": Target("core-aten", "torch"),
    "litert": Target("litert", "litert-torch"),
    "coreml": Target("coreml", "coremltools"),
    "openvino": Target("openvino", "openvino"),
}


def programs_in(folder: Path) -> list[Path]:
    """Its exported programs, or its ONNX models if it has none."""
    return sorted(folder.glob("*.pt2")) or sorted(folder.glob("*.onnx"))


def answers_in(folder: Path, judge: str) -> dict[Path, Answer]:
    files = {program: _answer_file(program, judge) for program in programs_in(folder)}
    return {program: json.loads(file.read_text(encoding="utf-8")) for program, file in files.items() if file.exists()}


def keep(program: Path, judge: str, answer: Answer) -> None:
    """Writes the file whole or not at all, so that a recording can be scored while it runs, or be interrupted."""
    file = _answer_file(program, judge)
    partial = file.with_suffix(".partial")
    partial.write_text(json.dumps(answer) + "\n", encoding="utf-8")
    partial.replace(file)


def _answer_file(program: Path, judge: str) -> Path:
    return program.with_suffix(f".{judge}.json")
