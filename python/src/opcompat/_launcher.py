"""Starts the command that the package carries, for the `opcompat` script and for the functions."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from opcompat._errors import OpcompatError
from opcompat._java import choose_java

DISTRIBUTION = Path(__file__).with_name("_distribution")
BAD_INPUT = 2


def main() -> int:
    """The `opcompat` script."""
    try:
        command, environment = _command(sys.argv[1:])
    except OpcompatError as error:
        print(f"opcompat: {error}", file=sys.stderr)
        return BAD_INPUT
    if os.name == "nt":  # There, exec would return to the shell before the command ends.
        return subprocess.call(command, env=environment)
    os.execve(command[0], command, environment)


def run(arguments: Sequence[str]) -> subprocess.CompletedProcess[str]:
    """Runs the command, and captures what it prints."""
    command, environment = _command(arguments)
    return subprocess.run(
        command,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def _command(arguments: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    java, environment = choose_java()
    if os.name == "nt":  # Not the launcher: cmd.exe would take an & or a % in a file's name for its own.
        return [java, "-jar", str(DISTRIBUTION / "lib/opcompat.jar"), *arguments], environment
    return ["/bin/sh", str(DISTRIBUTION / "bin/opcompat"), *arguments], environment
