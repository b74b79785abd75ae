import shutil
import subprocess
import sys

import pytest
from samples import BLOCKED, BLOCKER, BLOCKING_LINE, RESOURCES, RUNS

import opcompat


@pytest.fixture(scope="module")
def report():
    return opcompat.inspect(BLOCKED, backends=["onnx@2.16", "tensorrt@2.15"])


def test_each_backend_has_its_verdict(report):
    (program,) = report.programs

    assert program.name == "keyword_spotter"
    assert [(each.backend, each.verdict) for each in program.backends] == [
        ("onnx@2.16", "blocked"),
        ("tensorrt@2.15", "fallsBack"),
    ]


def test_a_finding_leads_to_its_line(report):
    (finding,) = report.programs[0].backends[0].findings
    (occurrence,) = finding.occurrences

    assert (finding.id, finding.kind, finding.severity, finding.calls) == (BLOCKER, "no-converter", "blocked", 1)
    assert (finding.operator, finding.caused_by) == ("aten.cummax.default", ("aten.cummax.default",))
    assert (occurrence.module, occurrence.nodes) == ("normalize", ("cummax",))
    assert occurrence.source == opcompat.Source(
        file="recorder/opcompat_recorder/programs/examples.py", line=30, code=BLOCKING_LINE
    )


def test_the_facts_are_typed_and_the_rest_is_in_the_json(report):
    (program,) = report.programs

    assert program.inputs == (
        opcompat.Value(name="energy", path="energy", kind="tensor", dtype="float32", shape=("s13", 40, 100)),
    )
    assert [output.path for output in program.outputs] == ["output['scores']", "output['keyword']"]
    assert (program.parameters, program.buffers) == ({"float32": 9996}, {"float32": 64, "int64": 1})
    assert program.operators["aten.conv1d.default"] == 2
    assert report.json["programs"][0]["bytes"]["total"] == 40248


def test_every_kind_of_file_and_value_is_understood(tmp_path):
    shutil.copytree(RESOURCES / "programs", tmp_path, dirs_exist_ok=True)
    shutil.copy(RESOURCES / "executorch/1.6/no_kernel.pte", tmp_path)
    shutil.copy(RESOURCES / "onnx/float64_conv.onnx", tmp_path)

    programs = opcompat.inspect(tmp_path).programs

    lowered = [program.backends[0] for program in programs if program.name.startswith(("no_kernel", "float64_conv"))]
    assert [each.verdict for each in lowered] == ["blocked", "blocked"]
    assert lowered[0].findings[0].occurrences[0].source is None  # This .onnx records no lines.
    values = [value for program in programs for value in program.inputs + program.outputs]
    assert {(value.dtype, value.shape) for value in values if value.kind == "constant"} == {(None, None)}


@pytest.mark.parametrize("name", ["--help", "a b; $(c) & %d% é"])
def test_a_file_name_is_only_a_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RUNS, f"{name}.pt2")

    assert opcompat.inspect(f"{name}.pt2", "onnx").programs[0].name == name


def test_one_unreadable_file_is_an_error_that_names_it(tmp_path):
    shutil.copy(RUNS, tmp_path)
    (tmp_path / "cut.pt2").write_bytes(RUNS.read_bytes()[:500])

    with pytest.raises(opcompat.OpcompatError, match=r"cut\.pt2: .*truncated"):
        opcompat.inspect(tmp_path, "onnx")


def test_an_unknown_backend_is_an_error_that_names_it():
    with pytest.raises(opcompat.OpcompatError, match="onxx"):
        opcompat.inspect(RUNS, "onxx")


def test_another_object_is_refused_with_advice():
    with pytest.raises(TypeError, match=r"not dict\. Pass what torch\.export\.export"):
        opcompat.inspect({})


def test_a_path_does_not_import_pytorch(tmp_path):
    (tmp_path / "torch.py").write_text("raise SystemExit('PyTorch was imported')")
    script = "import opcompat, sys; print(opcompat.inspect(sys.argv[1], 'onnx').programs[0].backends[0].verdict)"

    result = subprocess.run([sys.executable, "-c", script, RUNS], cwd=tmp_path, capture_output=True, text=True)

    assert (result.stdout, result.stderr) == ("runs\n", "")
