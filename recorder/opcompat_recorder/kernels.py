"""Writes the profile of a backend that is a list of kernels, from its torchgen backend file.

Usage: python -m opcompat_recorder.kernels xla@2.9 xla_native_functions.yaml --title PyTorch/XLA --package torch-xla
"""

import argparse
from pathlib import Path

import yaml

from opcompat_recorder import rule_file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("id", help="NAME@VERSION")
    parser.add_argument("file", type=Path)
    parser.add_argument("--title", required=True)
    parser.add_argument("--package", required=True, help="the package that the file comes from")
    parser.add_argument("--lowering", default="composite@2.13", help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=rule_file.PROFILES, help="default: the bundled profiles")
    options = parser.parse_args()
    backend = yaml.safe_load(options.file.read_text(encoding="utf-8"))
    listed = {name for key in ("supported", "full_codegen", "autograd") for name in backend.get(key) or ()}
    kernels = {"dispatchKey": backend["backend"], "outAsPrimary": bool(backend.get("use_out_as_primary"))}
    profile = {
        "id": options.id,
        "title": options.title,
        "recordedWith": {options.package: options.id.partition("@")[2]},
        "fallsBackTo": "the CPU",
        "customOperators": f"Register a kernel for it under the {backend['backend']} dispatch key.",
        "predicates": {"no-converter": "has no kernel"},
        "stages": [
            {"name": "decompose", "rules": f"{options.lowering}/decompose", "fallsBack": True},
            {"name": "dispatch", "rules": f"{options.id}/dispatch", "fallsBack": True, "converts": True} | kernels,
        ],
    }
    lines: dict[str, object] = {f"aten.{name}" if "." in name else f"aten.{name}.default": {} for name in listed}
    rule_file.write(options.output / options.id / "dispatch.json", lines)
    rule_file.write_profile(options.output, profile)


if __name__ == "__main__":
    main()
