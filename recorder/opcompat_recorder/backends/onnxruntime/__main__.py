"""Records the installed ONNX Runtime's profile: the stages of the newest `onnx` profile, and then `load`."""

import argparse
import sys
from pathlib import Path

import onnxruntime

from opcompat_recorder import rule_file
from opcompat_recorder.backends.onnxruntime import broken_exports, rules, sessions, signatures
from opcompat_recorder.backends.onnxruntime.schemas import schemas
from opcompat_recorder.stages import Json

_EXPORTED_IR = 10
"""What `torch.onnx.export` writes at every opset."""
_OFTEN_LACKING = ("bfloat16", "float64", "complex128", "int8", "int16", "uint8", "uint16", "uint32", "uint64")
_OWN_WORDS = {
    "predicates": {
        "invalid-types": "breaks ONNX's type rules, so no session can be made",
        "no-kernel": "has no CPU kernel, so no session can be made",
        "kernel-refuses": "is refused by its kernel, so no session can be made",
        "unknown-operator": "is not an operator that the runtime knows, so no session can be made",
    },
    "advice": {
        "no-kernel": "Compute this call in a dtype that has a kernel, such as float32, and cast the result back.",
        "unknown-operator": "If the app registers it as a custom operator, list it under 'supported'"
        " in a profile that extends {profile}.",
    },
}


def _untranslated_stage() -> Json:
    """Meets the calls that have a converter, but whose ONNX operators were not recorded."""
    when = " or ".join(f"'{dtype}' in dtypes([inputs, outputs])" for dtype in _OFTEN_LACKING)
    reason = "the ONNX operators that it becomes were not recorded, and many have no kernel for its dtype"
    return {
        "name": "untranslated",
        "refuses": [{"when": when, "kind": "unrecorded", "reason": reason, "uncertain": True}],
        "checks": broken_exports.CHECKS,
    }


def _complex_stage() -> Json:
    """The exporter writes complex tensors as pairs of reals, in unrecorded ways. `load` lets complex64 pass."""
    reason = "the exporter computes it on pairs of float64 numbers, for which many kernels are missing"
    limit = {
        "when": "'complex128' in dtypes([inputs, outputs])",
        "kind": "unrecorded",
        "reason": reason,
        "uncertain": True,
    }
    return {"name": "complex", "dialect": "onnx", "refuses": [limit]}


def _load_stage(profile_id: str) -> Json:
    limits = [
        f"ir {sessions.newest_version(None)} {_EXPORTED_IR}",
        f"ai.onnx {sessions.newest_version('')} opset",
        *(f"{domain} {sessions.newest_version(domain)}" for domain in ("ai.onnx.ml", "com.microsoft")),
    ]
    untyped = "the file does not give the dtypes of its inputs, and they cannot be inferred"
    return {
        "name": "load",
        "rules": f"{profile_id}/load",
        "dialect": "onnx",
        "unlisted": "unknown-operator",
        # Only the nodes of a file have `untyped`, and there a complex tensor is what it says.
        "ignores": "untyped == None and 'complex64' in dtypes([inputs, outputs])",
        "refuses": [
            {
                "when": "conflict not in [None, '']",
                "kind": "invalid-types",
                "reason": "its result is not of the dtype that the file declares",
                "detail": "The file declares {conflict}.",
            },
            {"when": "untyped == True", "kind": "unrecorded", "reason": untyped, "uncertain": True},
        ],
        "checks": [{"name": "format-versions", "values": limits}, {"name": "data-files"}],
    }


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m opcompat_recorder.backends.onnxruntime", description=__doc__)
    parser.add_argument("--exporter", default="onnx@2.16", help="the profile whose stages come first")
    parser.add_argument("--output", type=Path, default=rule_file.PROFILES, help="the folder of all profiles")
    options = parser.parse_args(arguments)
    profile_id = f"onnxruntime@{'.'.join(onnxruntime.__version__.split('.')[:2])}"
    signatures.write()
    lines = {operator: rules.line_of(versions) for operator, versions in schemas().items()}
    rule_file.write(options.output / profile_id / "load.json", lines)
    profile = {
        "id": profile_id,
        "title": "ONNX Runtime",
        "after": options.exporter,
        "recordedWith": {"onnxruntime": onnxruntime.__version__},
        "servesLaterVersions": True,
        **_OWN_WORDS,
        "stages": [_untranslated_stage(), _complex_stage(), _load_stage(profile_id)],
    }
    rule_file.write_profile(options.output, profile)
    print(f"Recorded {len(lines)} operators of {profile_id}")


if __name__ == "__main__":
    main(sys.argv[1:])
