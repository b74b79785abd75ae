"""actionlint on the manual's workflows and on the Action."""

import re
import shutil
import subprocess

import pytest
import yaml
from action_runner import ACTION
from samples import CHECKOUT

pytestmark = pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")

MANUAL = (CHECKOUT / "src/site/markdown/ci.md").read_text()


@pytest.fixture
def repository(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".github/workflows").mkdir(parents=True)
    shutil.copy(CHECKOUT / "action.yml", tmp_path)
    return tmp_path


def assert_lint_passes(repository):
    result = subprocess.run(["actionlint"], cwd=repository, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_manuals_workflows(repository):
    workflows = dict(re.findall(r"^# (\.github/workflows/\S+)\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL))
    assert len(workflows) == MANUAL.count("runs-on:") > 0
    for path, workflow in workflows.items():
        # actionlint knows the inputs of an action only if it is in the same repository.
        (repository / path).write_text(workflow.replace("OWNER/opcompat@COMMIT", "./"))

    assert_lint_passes(repository)


def test_the_actions_steps(repository):
    """actionlint reads steps only in a workflow, so they are put into one that has the same inputs."""
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    (repository / ".github/workflows/steps.yml").write_text(yaml.safe_dump(workflow))

    assert_lint_passes(repository)
