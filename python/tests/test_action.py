"""The Action's steps. on_request/test_installation.py runs the one that builds the wheel."""

import shutil
import subprocess
import sys

import pytest
from action_runner import ACTION, Job
from samples import BLOCKED, BLOCKING_LINE, RUNS


@pytest.fixture
def job(tmp_path):
    """A job in which opcompat is installed, and whose one model is blocked."""
    job = Job(tmp_path)
    (tmp_path / "key").mkdir()
    (tmp_path / "key/venv").symlink_to(sys.prefix)
    (job.workspace / "exports").mkdir()
    shutil.copy(BLOCKED, job.workspace / "exports/model.pt2")
    return job


def check(job, **inputs):
    return job.run("Check the models", **{"models": "exports", "backends": "onnx"} | inputs)


def headlines(job):
    return [comment["body"].split("**")[1] for comment in job.comments]


def test_a_blocked_model_fails_and_its_comment_follows_the_repair(job):
    subprocess.run(["git", "init", "--quiet", job.workspace], check=True)
    (job.workspace / "examples.py").write_text(f"import torch\n{BLOCKING_LINE}\n")

    failed = check(job)

    assert failed.returncode == 1
    assert failed.stdout.startswith("::error file=examples.py,line=2,")
    assert BLOCKING_LINE in job.summary
    assert BLOCKING_LINE in job.comments[0]["body"]
    assert headlines(job) == ["Check failed"]

    shutil.copy(RUNS, job.workspace / "exports/model.pt2")

    assert check(job).returncode == 0
    assert headlines(job) == ["Check passed"]


def test_a_check_that_cannot_run_replaces_an_earlier_pass(job):
    check(job, options="--fail-on blocked", backends="tensorrt")
    assert headlines(job) == ["Check passed"]

    result = check(job, options="--fail-on <b>never</b>", backends="tensorrt")

    assert result.returncode == 2
    assert "<b>never</b>" in result.stderr
    assert headlines(job) == ["Check could not run."]
    assert all(line.startswith("    ") for line in job.comments[0]["body"].splitlines()[1:] if line)


def test_it_finds_its_comment_on_a_later_page_and_leaves_a_copy_of_it_alone(job):
    check(job)
    (ours,) = job.comments
    copies = [{"id": number, "author": "reviewer", "body": ours["body"]} for number in range(40)]
    job.comments = [*copies, ours]
    shutil.rmtree(job.workspace / "exports")

    assert check(job).returncode == 2
    assert job.comments[:-1] == copies
    assert job.comments[-1]["id"] == ours["id"]
    assert "exports" in job.comments[-1]["body"]
    assert BLOCKING_LINE not in job.comments[-1]["body"]


def test_each_job_of_a_matrix_has_its_own_comment(job):
    check(job)
    job.context["toJSON(matrix)"] = '{"torch": "2.16"}'
    shutil.copy(RUNS, job.workspace / "exports/model.pt2")
    check(job)

    assert headlines(job) == ["Check failed", "Check passed"]


def test_a_token_that_cannot_write_gives_a_warning_and_the_same_result(job):
    job.context["github.token"] = "read-only"

    result = check(job)

    assert (result.returncode, job.comments) == (1, [])
    assert result.stdout.splitlines()[-1].startswith("::warning title=opcompat::")
    assert "HTTP 403" in result.stdout
    assert job.summary.startswith("**Check failed**")


@pytest.mark.parametrize(("number", "comment"), [("", "true"), ("7", "false")])
def test_a_push_or_the_input_leaves_the_comment_out(job, number, comment):
    job.context["github.event.pull_request.number"] = number

    result = check(job, comment=comment)

    assert (result.returncode, job.comments) == (1, [])
    assert "::warning" not in result.stdout
    assert job.summary.startswith("**Check failed**")


def test_inputs_are_split_into_words_and_no_shell_reads_them(job):
    shutil.copy(RUNS, job.workspace / "$(touch x) *.pt2")
    shutil.copytree(job.workspace / "exports", job.workspace / "earlier models")

    result = check(job, models="exports\n'$(touch x) *.pt2'\n", backends="onnx, tensorrt", baseline="earlier models")

    assert result.returncode == 0, result.stderr
    assert "`$(touch x) *`" in job.summary
    assert not (job.workspace / "x").exists()


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"models": " "}, "The input 'models' is empty."),
        ({"backends": ""}, "The input 'backends' is empty."),
        ({"options": "--forbid 'aten.add"}, "The input 'options' cannot be split into words"),
        ({"comment": "no"}, "The input 'comment' must be true or false, not 'no'."),
    ],
)
def test_a_bad_input_is_named(job, inputs, message):
    result = check(job, **inputs)

    assert result.returncode == 2
    assert message in result.stderr
    assert message in job.summary


def test_the_wheels_key_follows_the_sources_and_not_what_a_build_leaves(tmp_path):
    action = tmp_path / "action"
    (action / "cli/target").mkdir(parents=True)
    job = Job(tmp_path, action)

    def key_after_writing(path, text):
        (action / path).write_text(text)
        job.run("Identify this version of opcompat")
        return job.outputs["key"]

    first = key_after_writing("cli/Main.java", "one")
    assert key_after_writing("cli/target/opcompat.jar", "built") == first
    assert key_after_writing("cli/Main.java", "two") != first


def test_no_expression_is_pasted_into_a_script():
    assert [step["name"] for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")] == []
