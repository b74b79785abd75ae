"""Holds opcompat's verdicts against the answers in a folder. It needs no PyTorch."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from opcompat_recorder.differential.folder import COMPOSITION_PREFIX, TARGETS, answers_in, programs_in
from opcompat_recorder.differential.trial import Answer

_RESULTS = ("right", "uncertain", "false pass", "false alarm")
_LONGEST_LINE = 400


def real_verdict(backend: str, answer: Answer) -> str:
    """`onnx` is the format and not a runtime: only a failed export or a model that breaks ONNX's type rules counts."""
    if backend != "onnx" or answer["verdict"] != "blocked":
        return answer["verdict"]
    return "blocked" if answer["stage"] == "export" or "INVALID_GRAPH" in answer["error"] else "runs"


def result_of(said: str, real: str) -> str:
    """To say "falls back" of a blocked program is a false pass too, as a user would ship it."""
    if said == real:
        return "right"
    if said == "uncertain":
        return "uncertain"
    return "false pass" if said == "runs" or real == "blocked" else "false alarm"


def is_within_a_tenth(said: int, real: int) -> bool:
    return 10 * abs(said - real) <= real


def score(backend: str, folder: Path, command: list[str]) -> None:
    """Prints each miss, and then the totals of each group of programs."""
    target = TARGETS[backend]
    answers = answers_in(folder, target.judge)
    judged = {file: answer for file, answer in answers.items() if answer["verdict"] != "unknown"}
    if not judged:
        sys.exit(f"{folder} has no answer for {backend}. Run the `answer` command first.")
    release = next(iter(judged.values()))["versions"][target.package].split(".")[:2]
    profile = f"{backend}@{'.'.join(release)}"
    inspected = _ask_opcompat(command, "inspect", profile, judged)
    partitioned = {file: answer for file, answer in judged.items() if "parts" in answer}
    dry_runs = _ask_opcompat(command, "dry-run", profile, partitioned) if partitioned else {}
    totals = []
    for group, is_composition in (("shipped programs", False), ("compositions", True)):
        files = [file for file in judged if file.name.startswith(COMPOSITION_PREFIX) == is_composition]
        if files:
            totals.append(f"{group}: {_score_verdicts(backend, {file: judged[file] for file in files}, inspected)}")
        if with_parts := {file: partitioned[file] for file in files if file in partitioned}:
            totals.append(f"{group}: {_score_parts(with_parts, dry_runs)}")
    for line in totals:
        print(f"{profile} on {line}")
    unknown, unanswered = len(answers) - len(judged), len(programs_in(folder)) - len(answers)
    if unknown or unanswered:
        print(f"Not scored: {unknown} that PyTorch cannot read or run or that timed out, {unanswered} not answered yet")


def _ask_opcompat(command: list[str], subcommand: str, profile: str, files: Iterable[Path]) -> dict[Path, Any]:
    """Ends the scoring if opcompat refuses a file, since leaving that program out would flatter the totals."""
    arguments = [*command, subcommand, "--format", "json", "--backend", profile, *map(str, files)]
    done = subprocess.run(arguments, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"`opcompat {subcommand} --backend {profile}` exited with {done.returncode}.")
    return {Path(program["file"]): program for program in json.loads(done.stdout)["programs"]}


def _score_verdicts(backend: str, answers: Mapping[Path, Answer], inspected: Mapping[Path, Any]) -> str:
    tally = Counter[str]()
    for file, answer in answers.items():
        ours, real = inspected[file]["backends"][0], real_verdict(backend, answer)
        result = result_of(ours["verdict"], real)
        tally.update((result, real))
        if result != "right":
            print(f"{result}: {file.stem}: really {real}, opcompat says {ours['verdict']}")
            if real == "blocked":
                _print_detail("real", f"at {answer['stage']}, {answer['error']}")
            elif answer.get("left"):
                _print_detail("left", answer["left"])
            for finding in ours["findings"]:
                _print_detail("ours", f"{finding['id']} {finding.get('operator')}: {finding.get('reason')}")
    results = ", ".join(f"{tally[result]} {result}" for result in _RESULTS)
    return f"of {len(answers)} ({tally['blocked']} really blocked): {results}"


def _score_parts(answers: Mapping[Path, Answer], dry_runs: Mapping[Path, Any]) -> str:
    close = 0
    for file, answer in answers.items():
        said = len(dry_runs[file]["engines"])
        if is_within_a_tenth(said, answer["parts"]):
            close += 1
        else:
            print(f"parts: {file.stem}: really {answer['parts']}, opcompat says {said}")
            _print_detail("left", answer["left"])
    return f"{close} of {len(answers)} counts of delegated parts are within a tenth"


def _print_detail(label: str, detail: object) -> None:
    print(f"    {label}: {detail}"[:_LONGEST_LINE])
