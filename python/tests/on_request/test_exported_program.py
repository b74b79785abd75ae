"""The calls that take an ExportedProgram. They need PyTorch."""

import subprocess
import tempfile

import pytest
import torch
from samples import OPCOMPAT

import opcompat
from opcompat._weightless import save_weightless


class RunningPeak(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = torch.nn.Linear(4, 4)

    def forward(self, x):
        return torch.cummax(self.linear(x), dim=-1).values


class EveryKindOfWeight(torch.nn.Module):
    def __init__(self, width):
        super().__init__()
        self.embedding = torch.nn.Embedding(width, width)
        self.head = torch.nn.Linear(width, width)
        self.head.weight = self.embedding.weight
        halves = torch.ones(2, width)
        self.first_half = torch.nn.Parameter(halves[0])
        self.second_half = torch.nn.Parameter(halves[1])
        self.steps = torch.nn.Parameter(torch.ones(width, dtype=torch.int8), requires_grad=False)
        self.norm = torch.nn.BatchNorm1d(width)
        self.register_buffer("table", torch.ones(width, width, dtype=torch.float16), persistent=False)
        self.constant = torch.ones(width, width)

    def forward(self, tokens, cache):
        x = self.norm(self.embedding(tokens)) * self.first_half + self.second_half + self.steps
        x = self.head(x) @ self.table.float() @ self.constant @ cache
        return torch.cond(x.sum() > 0, torch.sin, torch.cos, (x,))


def running_peak():
    return torch.export.export(RunningPeak().eval(), (torch.randn(2, 4),))


@pytest.fixture(scope="module")
def large():
    """Each of its weights, constants and example inputs that is square has 2 MiB or more."""
    inputs = (torch.zeros(3, dtype=torch.int64), torch.ones(1024, 1024))
    sizes = ({0: torch.export.Dim("tokens", max=64)}, None)
    return torch.export.export(EveryKindOfWeight(1024).eval(), inputs, dynamic_shapes=sizes)


def test_the_result_is_that_of_the_saved_file(large, tmp_path):
    torch.export.save(large, tmp_path / "model.pt2")

    (in_memory,) = opcompat.inspect(large).json["programs"]
    (saved,) = opcompat.inspect(tmp_path / "model.pt2").json["programs"]

    assert in_memory | {"file": ""} == saved | {"file": ""}
    assert in_memory["distinctParameters"] == in_memory["parameters"]["float32"] + 1024 - 1024 * 1024


def test_no_weight_is_written_and_the_program_keeps_its_own(large, tmp_path):
    weights = {**large.state_dict, **large.constants}

    save_weightless(large, tmp_path / "model.pt2")

    assert (tmp_path / "model.pt2").stat().st_size < 100_000
    assert all(weights[name] is weight for name, weight in {**large.state_dict, **large.constants}.items())
    assert large.example_inputs[0][1].shape == (1024, 1024)


def test_a_model_on_the_meta_device_needs_no_memory():
    with torch.device("meta"):
        program = torch.export.export(torch.nn.Linear(100_000, 70_000, bias=False), (torch.empty(1, 100_000),))

        assert opcompat.inspect(program, "onnx").programs[0].parameters == {"float32": 7_000_000_000}


def test_check_fails_with_the_blocking_line_and_leaves_no_file(tmp_path, monkeypatch):
    program = running_peak()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    with pytest.raises(AssertionError, match=r"test_exported_program\.py:\d+.*torch\.cummax\(self\.linear\(x\)"):
        opcompat.check(program, "onnx")

    assert list(tmp_path.iterdir()) == []


def test_the_name_finds_the_programs_snapshot_among_others(large, tmp_path):
    program = running_peak()
    torch.export.save(program, tmp_path / "peak.pt2")
    torch.export.save(large, tmp_path / "other.pt2")
    baseline = tmp_path / "baseline"
    subprocess.run([OPCOMPAT, "snapshot", tmp_path, "--backend", "onnx", "--output", baseline], check=True)

    opcompat.check(program, "onnx", baseline=baseline, name="peak")
    with pytest.raises(AssertionError, match="cummax"):
        opcompat.check(program, "onnx", baseline=baseline, name="unknown")


@pytest.mark.parametrize("name", ["", "../model", "/tmp/model"])
def test_a_name_cannot_be_a_path(large, name):
    with pytest.raises(ValueError, match="no folder"):
        opcompat.check(large, "onnx", name=name)


def test_a_module_that_was_not_exported_is_refused_with_advice():
    with pytest.raises(TypeError, match=r"not RunningPeak\. Pass what torch\.export\.export"):
        opcompat.inspect(RunningPeak())


def test_fix_gives_a_program_that_passes_and_computes_the_same(caplog):
    program = running_peak()
    x = torch.randn(2, 4)

    fixed = opcompat.fix(program, "onnx")

    opcompat.check(fixed, "onnx")
    torch.testing.assert_close(fixed.module()(x), program.module()(x))
    (message,) = [record.getMessage() for record in caplog.records if record.name == "opcompat"]
    assert message.startswith("opcompat rewrote aten.cummax.default. Exact")
    with pytest.raises(AssertionError, match="cummax"):
        opcompat.check(program, "onnx")


def test_fix_tells_what_it_has_no_recipe_for(caplog):
    @torch.library.custom_op("acme::twice", mutates_args=())
    def twice(x: torch.Tensor) -> torch.Tensor:
        return x * 2

    twice.register_fake(torch.empty_like)

    class Custom(torch.nn.Module):
        def forward(self, x):
            return twice(x)

    fixed = opcompat.fix(torch.export.export(Custom(), (torch.ones(2),)), "onnx@2.16")

    assert "The verdict on onnx@2.16 is still 'blocked'" in caplog.text
    assert "acme.twice" in caplog.text
    assert fixed.module()(torch.ones(2)).tolist() == [2, 2]


def test_fix_refuses_a_path():
    with pytest.raises(TypeError, match="Expected an ExportedProgram, not str"):
        opcompat.fix("model.pt2", "onnx")
