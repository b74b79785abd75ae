"""ONNX's own node tests as a folder of models, and a real runtime's answers to any such folder. It needs no PyTorch."""

import functools
import os
import warnings
from importlib.metadata import version
from pathlib import Path

from opcompat_recorder.differential.folder import answers_in, keep, programs_in
from opcompat_recorder.differential.trial import Answer, Trial, attempt

JUDGE = "onnxruntime"


def write_node_tests(folder: Path) -> None:
    """Each is saved without the types of its inner values, so that opcompat has to infer them."""
    from onnx.backend.test.case import node

    folder.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore"):
        cases = node.collect_testcases(None)
    for case in cases:
        del case.model.graph.value_info[:]
        (folder / f"{case.name}.onnx").write_bytes(case.model.SerializeToString())
    print(f"Wrote {len(cases)} node tests of onnx {version('onnx')}")


def answer(folder: Path) -> None:
    """Answers of another version are replaced."""
    known = answers_in(folder, JUDGE)
    for model in programs_in(folder):
        if known.get(model, {}).get("versions") != _versions():
            keep(model, JUDGE, answer_to(model))


def answer_to(model: Path) -> Answer:
    """Whether a session can be made. The model is not run."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    def steps(trial: Trial) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        with trial.stage("load"):
            onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"], enable_fallback=False)

    return attempt(steps) | {"versions": _versions()}


@functools.cache
def _versions() -> dict[str, str]:
    return {JUDGE: version(JUDGE)}
