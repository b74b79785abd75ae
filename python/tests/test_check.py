import shutil
import subprocess
import sys

import pytest
from samples import BLOCKED, BLOCKER, BLOCKING_LINE, IN_TRAINING_MODE, RUNS

import opcompat


def test_pytest_shows_the_blocking_line_and_none_of_our_code(tmp_path):
    (tmp_path / "test_model.py").write_text(
        "import opcompat\n"
        f"def test_blocked(): opcompat.check({str(BLOCKED)!r}, 'onnx')\n"
        f"def test_runs(): opcompat.check({str(RUNS)!r}, 'onnx')\n"
    )

    output = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True).stdout

    assert "1 failed, 1 passed" in output
    assert "AssertionError: Check failed: keyword_spotter is blocked on onnx" in output
    assert BLOCKING_LINE in output
    assert "_api.py" not in output
    assert "the check's accepted option" in output
    assert "Maven" not in output


def test_what_the_baseline_has_passes(tmp_path):
    shutil.copy(BLOCKED, tmp_path)

    assert opcompat.check(BLOCKED, "onnx", baseline=tmp_path) is None


def test_an_accepted_finding_passes(tmp_path):
    accepted = tmp_path / "accepted.yaml"
    accepted.write_text(f"accepted:\n  - finding: {BLOCKER}\n    reason: The app computes it.\n")

    assert opcompat.check(BLOCKED, "onnx", accepted=accepted) is None


def test_fail_on_lowers_the_threshold():
    opcompat.check(IN_TRAINING_MODE, "onnx")

    with pytest.raises(AssertionError, match="training-mode"):
        opcompat.check(IN_TRAINING_MODE, "onnx", fail_on="warning")


def test_options_reach_the_command():
    with pytest.raises(AssertionError, match="budget:parameters"):
        opcompat.check(RUNS, "onnx", options=["--max-parameters", "1"])


def test_options_as_one_string_are_refused():
    with pytest.raises(TypeError, match=r"\['--max-bytes', '1MB'\]"):
        opcompat.check(RUNS, "onnx", options="--max-bytes 1MB")


def test_a_name_for_a_file_is_refused():
    with pytest.raises(ValueError, match="only for an ExportedProgram"):
        opcompat.check(RUNS, "onnx", name="other")


def test_no_backend_is_an_error_and_not_a_pass():
    with pytest.raises(opcompat.OpcompatError, match=r"needs the backends .* check\(program"):
        opcompat.check(RUNS, [])


def test_a_missing_file_is_an_error_and_not_a_finding(tmp_path):
    with pytest.raises(opcompat.OpcompatError, match=r"absent\.pt2"):
        opcompat.check(tmp_path / "absent.pt2", "onnx")


def test_a_jvm_that_cannot_start_is_an_error_and_not_a_finding(monkeypatch):
    monkeypatch.setenv("OPCOMPAT_OPTS", "-Xmx1k")

    with pytest.raises(opcompat.OpcompatError, match="heap"):
        opcompat.check(RUNS, "onnx")
