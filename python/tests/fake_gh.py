"""Stands in for `gh api`, on pull request 7 of acme/models. FAKE_GITHUB names a JSON file of its comments."""

import argparse
import json
import os
import sys
from pathlib import Path

ISSUES = "https://api.github.test/repos/acme/models/issues"
PAGE_SIZE = 30
LONGEST_BODY = 65_536

parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["api"])
parser.add_argument("url")
parser.add_argument("--method", default="GET")
parser.add_argument("--input", choices=["-"])
parser.add_argument("--paginate", action="store_true")
parser.add_argument("--jq", choices=[".[] | {id, author: .user.login, body}"])
request = parser.parse_args()

state = Path(os.environ["FAKE_GITHUB"])
comments = json.loads(state.read_text())

if (request.method, request.url) == ("GET", f"{ISSUES}/7/comments"):
    for comment in comments if request.paginate else comments[:PAGE_SIZE]:
        print(json.dumps(comment))
    sys.exit()
if os.environ["GH_TOKEN"] != "may-write":
    sys.exit("gh: Resource not accessible by integration (HTTP 403)")
body = json.load(sys.stdin)["body"]
if len(body) > LONGEST_BODY:
    sys.exit("gh: Validation Failed (HTTP 422)")
if (request.method, request.url) == ("POST", f"{ISSUES}/7/comments"):
    comments.append({"id": 1000 + len(comments), "author": "github-actions[bot]", "body": body})
else:
    (comment,) = [
        each for each in comments if (request.method, request.url) == ("PATCH", f"{ISSUES}/comments/{each['id']}")
    ]
    comment["body"] = body
state.write_text(json.dumps(comments))
