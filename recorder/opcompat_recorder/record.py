"""Writes a backend's profile from the real backend. Usage: python -m opcompat_recorder.record BACKEND WORK_FOLDER

The work folder holds the samples and a journal of answers, so a stopped run goes on where it was.
"""

import argparse
import contextlib
import inspect
import sys
from pathlib import Path

import torch

from opcompat_recorder import rule_file, stage_lines
from opcompat_recorder.backends import registry
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.observing import journal
from opcompat_recorder.observing.journal import Journal
from opcompat_recorder.observing.observer import Observer
from opcompat_recorder.recording import Recording
from opcompat_recorder.samples import scripts
from opcompat_recorder.samples.sample import SampleSet

_PACKAGE = Path(__file__).parent
_MODELS = "models/*.pt2"


def record(backend: Backend, work: Path, output: Path) -> None:
    # First, as thousands of lowerings leave traces in PyTorch's global state.
    profiles = backend.profiles()
    samples = backend.choose(SampleSet.load(work / "samples.pt"))
    journals = journal.folder_for(work, backend.versions(), _observing_code(backend))
    observer = Observer(backend, Journal(journals / f"{backend.id}.journal"))
    observer.observe(scripts.scripted(), "scripts")
    scripted = {each.call.operator: each for each in observer.known(scripts.scripted())}
    models = observer.observe_models(sorted(work.glob(_MODELS))) if backend.learns_from_models else []
    recording = Recording(observer, samples, [*scripted.values(), *models])
    recording.run(samples.samples.keys())
    _report(recording)
    lines = stage_lines.of(backend, recording, scripted)
    everything = recording.everything_seen()
    variants = backend.variants()
    for name, variant in variants.items():
        changed = variant.differs_from(backend)
        met = {each.call.operator for each in everything if changed & {each.call.operator, *each.passed_through}}
        met |= {each.call.operator for each in everything if variant.traces.intersection(each.operators)}
        affected = [operator for operator in samples.samples if operator in met]
        shared = everything if variant.shares_later_stages else []
        again = Recording(Observer(variant, Journal(journals / f"{backend.id}+{name}.journal")), samples, shared)
        again.pipeline.start_from(recording.pipeline, changed)
        again.run(affected)
        for position, (stage, fresh) in enumerate(stage_lines.of(variant, again, scripted).items()):
            for operator in {*changed, *([] if position else affected)}:
                if operator in fresh or operator in lines[stage]:
                    line = fresh.get(operator, {"unlisted": True})
                    if _meaning(line) != _meaning(lines[stage].get(operator, {"unlisted": True})):
                        lines[stage][f"{name}:{operator}"] = line
    for prefix, each in {"": backend, **{f"{name}:": each for name, each in variants.items()}}.items():
        stage_lines.restate(lines[backend.stages()[0].name], each, prefix)
    named = {stage.get("rules") for profile in profiles for stage in profile["stages"]}
    for stage, by_operator in lines.items():
        if by_operator or f"{backend.id}/{stage}" in named:
            rule_file.write(output / backend.id / f"{stage}.json", by_operator)
    for profile in profiles:
        rule_file.write_profile(output, profile)
        print(f"wrote {profile['id']}")


def _meaning(line: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in line.items() if key != "samples"}


def _observing_code(backend: Backend) -> list[Path]:
    """What decides an answer. Restated limits, patterns and fitting do not: a change to those needs no new answers."""
    own = [Path(inspect.getfile(each)) for each in backend.observing_code()]
    shared = [file for folder in ("observing", "probing") for file in (_PACKAGE / folder).glob("*.py")]
    return [*shared, _PACKAGE / "operators.py", *own]


def _report(recording: Recording) -> None:
    pipeline, seen = recording.pipeline, recording.everything_seen()
    print(f"{len(seen)} samples of {len({each.call.operator for each in seen})} operators")
    print(f"{pipeline.false_alarms.total()} of them pass and would be blocked: {dict(+pipeline.false_alarms)}")
    for (stage, operator, when), call in sorted(pipeline.contradicted.items(), key=lambda each: each[0]):
        print(f"left out: {stage} takes {operator} although {when or 'it is not listed'}: {call}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", choices=registry.RECORDED)
    parser.add_argument("work", type=Path, help="the folder that `python -m opcompat_recorder.samples` filled")
    parser.add_argument("--output", type=Path, default=rule_file.PROFILES, help="default: the bundled profiles")
    options = parser.parse_args()
    if not (options.work / "samples.pt").is_file():
        parser.error(f"no samples in {options.work}; run: python -m opcompat_recorder.samples {options.work}")
    backend = registry.load(options.backend)
    if backend.learns_from_models and not any(options.work.glob(_MODELS)):
        parser.error(
            f"no models in {options.work}; draw some into {options.work / 'models'} with the differential command"
        )
    with contextlib.suppress(AttributeError):
        torch.fx.config.do_not_emit_stack_traces = True
    record(backend, options.work, options.output)


if __name__ == "__main__":
    main()
