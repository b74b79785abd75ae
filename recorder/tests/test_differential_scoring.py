import json
import shlex
import sys

import pytest

from opcompat_recorder.differential.__main__ import main
from opcompat_recorder.differential.folder import keep
from opcompat_recorder.differential.scoring import is_within_a_tenth, real_verdict, result_of

# Stands in for opcompat: each "program" holds what to say of it.
STAND_IN = """
import json, sys
assert sys.argv[2:6] == ["--format", "json", "--backend", "executorch-xnnpack@1.6"]
print(json.dumps({"programs": [{"file": file} | json.load(open(file)) for file in sys.argv[6:]]}))
"""


@pytest.mark.parametrize(
    ("said", "real", "result"),
    [
        ("fallsBack", "fallsBack", "right"),
        ("uncertain", "blocked", "uncertain"),
        ("runs", "blocked", "false pass"),
        ("runs", "fallsBack", "false pass"),
        ("fallsBack", "blocked", "false pass"),
        ("fallsBack", "runs", "false alarm"),
        ("blocked", "fallsBack", "false alarm"),
    ],
)
def test_results(said, real, result):
    assert result_of(said, real) == result


@pytest.mark.parametrize(
    ("stage", "error", "for_onnx"),
    [("export", "", "blocked"), ("load", "10 : INVALID_GRAPH", "blocked"), ("load", "9 : NOT_IMPLEMENTED", "runs")],
)
def test_one_answer_serves_the_format_and_the_runtime(stage, error, for_onnx):
    answer = {"verdict": "blocked", "stage": stage, "error": error}
    assert (real_verdict("onnx", answer), real_verdict("onnxruntime", answer)) == (for_onnx, "blocked")


def test_part_counts_may_be_a_tenth_off():
    assert [said for said in range(30) if is_within_a_tenth(said, 20)] == [18, 19, 20, 21, 22]
    assert [said for said in range(30) if is_within_a_tenth(said, 9)] == [9]


def add(folder, name, real, said, parts=0, findings=()):
    file = folder / f"{name}.pt2"
    file.write_text(json.dumps({"backends": [{"verdict": said, "findings": findings}], "engines": [{}] * parts}))
    if real:
        keep(file, "executorch-xnnpack", real | {"versions": {"torch": "2.15.0", "executorch": "1.6.0"}})


def score(folder, code=STAND_IN):
    return main(["score", "executorch-xnnpack", str(folder), "--cli", shlex.join([sys.executable, "-c", code])])


def test_each_miss_is_printed_with_both_sides(tmp_path, capsys):
    finding = {"id": "no-converter", "operator": "aten.erf.default", "reason": "none takes it"}
    add(tmp_path, "a", {"verdict": "blocked", "stage": "emit", "error": "no kernel"}, "fallsBack", findings=[finding])
    add(tmp_path, "b", {"verdict": "fallsBack", "parts": 2, "left": {"aten.erf.default": 1}}, "runs", parts=1)
    add(tmp_path, "c", {"verdict": "unknown", "stage": "pytorch", "error": "bad index"}, "runs")
    add(tmp_path, "d", None, "runs")
    add(tmp_path, "composition-1", {"verdict": "runs", "parts": 1, "left": {}}, "runs", parts=1)
    assert score(tmp_path) == 0
    assert capsys.readouterr().out.replace("executorch-xnnpack@1.6 on ", "").splitlines() == [
        "false pass: a: really blocked, opcompat says fallsBack",
        "    real: at emit, no kernel",
        "    ours: no-converter aten.erf.default: none takes it",
        "false pass: b: really fallsBack, opcompat says runs",
        "    left: {'aten.erf.default': 1}",
        "parts: b: really 2, opcompat says 1",
        "    left: {'aten.erf.default': 1}",
        "shipped programs: of 2 (1 really blocked): 0 right, 0 uncertain, 2 false pass, 0 false alarm",
        "shipped programs: 0 of 1 counts of delegated parts are within a tenth",
        "compositions: of 1 (0 really blocked): 1 right, 0 uncertain, 0 false pass, 0 false alarm",
        "compositions: 1 of 1 counts of delegated parts are within a tenth",
        "Not scored: 1 that PyTorch cannot read or run or that timed out, 1 not answered yet",
    ]


def test_there_is_no_score_without_answers(tmp_path):
    add(tmp_path, "a", None, "runs")
    with pytest.raises(SystemExit, match="Run the `answer` command first"):
        score(tmp_path)


def test_there_is_no_score_if_opcompat_refuses_a_file(tmp_path):
    add(tmp_path, "a", {"verdict": "runs"}, "runs")
    with pytest.raises(SystemExit, match="exited with 2"):
        score(tmp_path, STAND_IN + "sys.exit(2)")
