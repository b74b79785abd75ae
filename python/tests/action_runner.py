"""Runs the shell steps of action.yml as GitHub's runner would, with a stand-in for `gh`."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import yaml
from samples import CHECKOUT

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())


class Job:
    """A job on a pull request. `context` has the value of each ${{ expression }}."""

    def __init__(self, folder, action_path=CHECKOUT):
        self.folder = folder
        self.action_path = action_path
        self.workspace = folder / "workspace"
        self.workspace.mkdir()
        self.context = {
            "github.event.pull_request.number": "7",
            "github.token": "may-write",
            "runner.temp": str(folder),
            "steps.version.outputs.key": "key",
            "toJSON(matrix)": "null",
        }
        self.comments = []
        gh = folder / "bin/gh"
        gh.parent.mkdir()
        fake = shlex.join([sys.executable, str(Path(__file__).with_name("fake_gh.py"))])
        gh.write_text(f'#!/bin/sh\nexec {fake} "$@"\n')
        gh.chmod(0o755)

    def run(self, step_name, **inputs):
        """Runs one step, and updates `comments`, `summary` and `outputs`."""
        (step,) = [each for each in ACTION["runs"]["steps"] if each["name"] == step_name]
        values = {name: inputs.get(name, each.get("default", "")) for name, each in ACTION["inputs"].items()}
        context = self.context | {f"inputs.{name}": str(value) for name, value in values.items()}
        github, summary, outputs = (self.folder / name for name in ("github.json", "summary.md", "outputs"))
        github.write_text(json.dumps(self.comments))
        summary.write_text("")
        outputs.write_text("")
        environment = os.environ | {
            "FAKE_GITHUB": str(github),
            "GITHUB_ACTION_PATH": str(self.action_path),
            "GITHUB_API_URL": "https://api.github.test",
            "GITHUB_JOB": "check",
            "GITHUB_OUTPUT": str(outputs),
            "GITHUB_REPOSITORY": "acme/models",
            "GITHUB_STEP_SUMMARY": str(summary),
            "GITHUB_WORKFLOW": "Models",
            "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
        }
        for name, value in step.get("env", {}).items():
            environment[name] = re.sub(r"\$\{\{ (.*?) }}", lambda expression: context[expression[1]], value)
        environment["OPCOMPAT_CACHE"] = os.environ["OPCOMPAT_CACHE"]  # The tests start the command many times.

        shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        result = subprocess.run(shell, cwd=self.workspace, env=environment, capture_output=True, text=True)

        self.comments = json.loads(github.read_text())
        self.summary = summary.read_text()
        self.outputs = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        return result
