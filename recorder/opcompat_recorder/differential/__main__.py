"""Compares opcompat with real backends, in three steps that keep their results in one folder."""

import argparse
import shlex
import sys
from pathlib import Path

from opcompat_recorder.differential import onnx_files
from opcompat_recorder.differential.folder import TARGETS, programs_in
from opcompat_recorder.differential.scoring import score

_JAR = Path(__file__).resolve().parents[3] / "cli/target/opcompat.jar"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m opcompat_recorder.differential", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    drawing = steps.add_parser("draw", help="export the programs of a seed")
    drawing.add_argument("folder", type=Path)
    drawing.add_argument("--seed", type=int, required=True)
    drawing.add_argument("--shipped", type=int, default=110, help="programs as teams ship them (default: 110)")
    drawing.add_argument("--compositions", type=int, default=40, help="random chains of operators (default: 40)")
    steps.add_parser("node-tests", help="save ONNX's own node tests as .onnx files").add_argument("folder", type=Path)
    answering = steps.add_parser("answer", help="take each program through the real backend, in its environment")
    scoring = steps.add_parser("score", help="hold opcompat's verdicts against the answers; needs no PyTorch")
    for step in (answering, scoring):
        step.add_argument("backend", choices=TARGETS)
        step.add_argument("folder", type=Path)
    default = shlex.join(("java", "-jar", str(_JAR)))
    scoring.add_argument("--cli", default=default, help="the command that starts opcompat (default: the built jar)")
    return parser


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    # The first two steps are imported late because they import PyTorch.
    if options.step == "draw":
        from opcompat_recorder.differential.drawing import draw

        draw(options.folder, options.seed, options.shipped, options.compositions)
        return 0
    if options.step == "node-tests":
        onnx_files.write_node_tests(options.folder)
        return 0
    if not (programs := programs_in(options.folder)):
        sys.exit(f"{options.folder} has no .pt2 or .onnx files. Run the `draw` or `node-tests` command first.")
    if programs[0].suffix == ".onnx" and options.backend != onnx_files.JUDGE:
        sys.exit(f"Only {onnx_files.JUDGE} judges .onnx files.")
    if options.step == "answer" and programs[0].suffix == ".onnx":
        onnx_files.answer(options.folder)
        return 0
    if options.step == "answer":
        from opcompat_recorder.differential.answering import answer

        return 0 if answer(TARGETS[options.backend].judge, options.folder) else 1
    score(options.backend, options.folder, shlex.split(options.cli))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
