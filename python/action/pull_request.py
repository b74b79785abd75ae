"""Keeps one comment on the pull request up to date, through GitHub's command `gh`."""

import json
import os
import subprocess

AUTHOR = "github-actions[bot]"


def keep_comment(body: str, marker: str) -> None:
    """Replaces the earlier comment whose first line ends in the marker, or adds one.

    A failure is only a warning: the token of a pull request from a fork cannot write, and its check still counts.
    """
    issues = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    comments = f"{issues}/{os.environ['PULL_REQUEST']}/comments"
    try:
        earlier = find_comment(comments, marker)
        method, url = ("POST", comments) if earlier is None else ("PATCH", f"{issues}/comments/{earlier}")
        gh_api(url, "--method", method, "--input", "-", request=json.dumps({"body": body}))
    except FileNotFoundError:
        warn("This runner lacks GitHub's command gh.")
    except subprocess.CalledProcessError as error:
        warn(f"{error.stderr.strip()} It needs 'pull-requests: write', which a pull request from a fork never has.")


def find_comment(comments: str, marker: str) -> int | None:
    lines = gh_api(comments, "--paginate", "--jq", ".[] | {id, author: .user.login, body}").split("\n")
    for comment in map(json.loads, filter(None, lines)):
        if comment["author"] == AUTHOR and comment["body"].partition("\n")[0].rstrip().endswith(marker):
            return int(comment["id"])
    return None


def gh_api(*arguments: str, request: str = "") -> str:
    command = ["gh", "api", *arguments]
    return subprocess.run(command, input=request, capture_output=True, encoding="utf-8", check=True).stdout


def warn(cause: str) -> None:
    one_line = " ".join(cause.split()).replace("%", "%25")
    print(f"::warning title=opcompat::The result is in the job summary, but could not be posted. {one_line}")
