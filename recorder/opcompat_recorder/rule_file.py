"""Files with one operator a line, sorted, so that opcompat can bisect them and a new recording is a readable diff."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

RESOURCES = Path(__file__).parents[2] / "analyzer-core/src/main/resources/dev/opcompat/internal"
PROFILES = RESOURCES / "profile"


def write(file: Path, by_operator: Mapping[str, Any]) -> None:
    lines = [f"{_compact(name)}:{_compact(by_operator[name])}" for name in sorted(by_operator)]
    _replace(file, "{\n" + ",\n".join(lines) + "\n}\n")


def read(file: Path) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(file.read_bytes())
    return found


def write_profile(folder: Path, profile: Mapping[str, Any]) -> None:
    """The list of a profile's stages, which is short, and so indented."""
    _replace(folder / profile["id"] / "profile.json", json.dumps({"format": 2, **profile}, indent=1) + "\n")


def _replace(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(".partial")
    partial.write_bytes(text.encode("ascii"))
    partial.replace(file)


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
