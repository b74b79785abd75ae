"""Writes a profile: JSON with a line of traits and then one operator a line, sorted, so that it can be bisected."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

BUNDLED = Path(__file__).parents[2] / "analyzer-core/src/main/resources/dev/opcompat/internal/profile"
_FORMAT = 1


def write(folder: Path, profile_id: str, header: Mapping[str, Any], by_operator: Mapping[str, Any]) -> Path:
    opening = _compact({"format": _FORMAT, "id": profile_id, **header}).removesuffix("}")
    lines = [f"{_compact(name)}:{_compact(by_operator[name])}" for name in sorted(by_operator)]
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{profile_id}.partial"
    partial.write_bytes((f'{opening},\n"operators":{{\n' + ",\n".join(lines) + "\n}}\n").encode("ascii"))
    return partial.replace(folder / f"{profile_id}.json")


def operators_in(folder: Path, profile_id: str) -> dict[str, Any]:
    found: dict[str, Any] = json.loads((folder / f"{profile_id}.json").read_bytes())["operators"]
    return found


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
