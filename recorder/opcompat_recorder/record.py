"""Writes a backend's profile from the real backend. Usage: python -m opcompat_recorder.record BACKEND WORK_FOLDER

The work folder holds the samples and a journal of answers, so a stopped run goes on where it was.
"""

import argparse
import contextlib
import sys
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

import torch

from opcompat_recorder import profile, profile_file, whole_programs
from opcompat_recorder.backends import registry
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.observing.observer import Observer
from opcompat_recorder.recording import Recorded, Recording
from opcompat_recorder.samples import scripts
from opcompat_recorder.samples.sample import SampleSet


def record(backend: Backend, work: Path, output: Path, only: Collection[str] = ()) -> bool:
    """Writes the profile, unless the restated conditions disagree with the real validators. Says whether it did."""
    profile_id = f"{backend.name}@{backend.version}"
    # First, as thousands of lowerings leave traces in PyTorch's global state.
    header = backend.header() | whole_programs.traits(backend)
    further_rules = whole_programs.rules(backend)
    samples = backend.choose(SampleSet.load(work / "samples.pt"))
    # Answers hold for the exact versions that gave them.
    journals = work / "_".join(f"{package}-{version}" for package, version in header["recordedWith"].items())
    journals.mkdir(exist_ok=True)
    observer = Observer(backend, journals / f"{profile_id}.journal")
    recorded = Recording(observer, samples).run(samples.with_twins(only) if only else samples.samples.keys())
    if not _report(backend, recorded):
        return False
    observer.observe(scripts.scripted(), "scripts")
    scripted = {each.call.operator: each for each in observer.known(scripts.scripted())}
    entries = profile.entries(backend, recorded, scripted)
    for name, variant in backend.variants().items():
        header.setdefault("variants", []).append(name)
        changed = variant.differs_from(backend)
        affected = [
            op for op, r in recorded.items() if op in changed or any(o.passed_through & changed for o in r.seen)
        ]
        again = Recording(Observer(variant, journals / f"{profile_id}+{name}.journal"), samples).run(affected)
        fresh = profile.entries(variant, again, scripted) if changed else {}
        entries |= {
            f"{name}:{op}": fresh[op] for op in {*affected, *changed} if fresh.get(op) not in (None, entries.get(op))
        }
    whole_programs.add(further_rules, entries)
    if only:
        earlier = profile_file.operators_in(output, profile_id)
        entries = {name: line for name, line in earlier.items() if name.rpartition(":")[2] not in recorded} | {
            name: line for name, line in entries.items() if name.rpartition(":")[2] in recorded
        }
    print(f"wrote {profile_file.write(output, profile_id, header, entries).name}")
    return True


def _report(backend: Backend, recorded: Mapping[str, Recorded]) -> bool:
    seen = [each for found in recorded.values() for each in found.seen]
    print(f"{len(seen)} samples of {len(recorded)} operators")
    checks = [check for each in seen for check in each.validated]
    converters = backend.converters()
    wrong = [(call, real) for call, real in checks if (converters[call.operator].refusal_of(call) is None) != real]
    if checks:
        print(f"restated conditions and real validators agree on {len(checks) - len(wrong)} of {len(checks)} calls")
    for (operator, real), count in Counter((call.operator, real) for call, real in wrong).items():
        example = next(call for call, answer in wrong if (call.operator, answer) == (operator, real))
        print(f"  {count} really {'taken' if real else 'refused'}, such as {example}", file=sys.stderr)
    return not wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", choices=registry.NAMES)
    parser.add_argument("work", type=Path, help="the folder that `python -m opcompat_recorder.samples` filled")
    parser.add_argument("--output", type=Path, default=profile_file.BUNDLED, help="default: the bundled profiles")
    parser.add_argument("--only", nargs="+", default=(), metavar="OPERATOR", help="keep the lines of all the others")
    options = parser.parse_args()
    if not (options.work / "samples.pt").is_file():
        parser.error(f"no samples in {options.work}; run: python -m opcompat_recorder.samples {options.work}")
    backend = registry.load(options.backend)
    with contextlib.suppress(AttributeError):
        torch.fx.config.do_not_emit_stack_traces = True
    sys.exit(0 if record(backend, options.work, options.output, options.only) else 1)


if __name__ == "__main__":
    main()
