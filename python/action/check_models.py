"""The last step of action.yml: runs `opcompat check`, fills the job summary, and comments on the pull request.

Its one argument is the command's path. The Action's inputs come in the environment, so that no shell reads them.
"""

import hashlib
import os
import shlex
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pull_request

BAD_INPUT = 2
CHECK_MARKER = "<!-- opcompat:check -->"
LONGEST_MESSAGE = 10_000


def main(opcompat: str) -> int:
    exit_code, markdown = check(opcompat)
    with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8") as summary:
        summary.write(markdown + "\n")
    if os.environ["PULL_REQUEST"] and os.environ["COMMENT"].lower() != "false":
        marker = own_marker()
        headline, _, detail = markdown.partition("\n")
        pull_request.keep_comment(f"{headline.removesuffix(CHECK_MARKER)}{marker}\n{detail}", marker)
    return exit_code


def check(opcompat: str) -> tuple[int, str]:
    """Prints the annotations, and returns the exit code and the result as Markdown."""
    try:
        arguments = check_arguments()
    except ValueError as error:
        print(f"opcompat: {error}", file=sys.stderr)
        return BAD_INPUT, unfinished(str(error))
    with tempfile.TemporaryDirectory() as folder:
        markdown = Path(folder, "check.md")
        command = [opcompat, "check", "--format=github", f"--markdown={markdown}", *arguments]
        result = subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace", check=False)
        sys.stderr.write(result.stderr)
        if markdown.exists():
            return result.returncode, markdown.read_text(encoding="utf-8")
        return BAD_INPUT, unfinished(result.stderr)


def check_arguments() -> list[str]:
    if os.environ["COMMENT"].lower() not in ("true", "false"):
        raise ValueError(f"The input 'comment' must be true or false, not {os.environ['COMMENT']!r}.")
    backends = [f"--backend={backend.strip(',')}" for backend in words("backends", required=True)]
    baseline = os.environ["BASELINE"].strip()
    baseline_option = [f"--baseline={baseline}"] if baseline else []
    return [*backends, *baseline_option, *words("options"), "--", *words("models", required=True)]


def words(name: str, *, required: bool = False) -> list[str]:
    """Splits an input at spaces and line ends, except within quotes. GitHub does not enforce `required` itself."""
    try:
        found = shlex.split(os.environ[name.upper()])
    except ValueError as error:
        raise ValueError(f"The input '{name}' cannot be split into words: {error}.") from None
    if required and not found:
        raise ValueError(f"The input '{name}' is empty.")
    return found


def unfinished(message: str) -> str:
    """The result of a check that could not run, which must replace an earlier "Check passed"."""
    code_block = textwrap.indent(message[:LONGEST_MESSAGE], "    ")
    return f"**Check could not run.** {CHECK_MARKER}\n\n{code_block}\n"


def own_marker() -> str:
    """Marks the comment of this use of the Action, so that one job's pass does not overwrite another's failure.

    It is as long as the marker that it replaces, because the result may be at GitHub's limit for a comment.
    """
    use = [os.environ[name] for name in ("GITHUB_WORKFLOW", "GITHUB_JOB", "MATRIX", "MODELS", "BACKENDS")]
    return CHECK_MARKER.replace("check", hashlib.sha256(repr(use).encode()).hexdigest()[: len("check")])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
