"""Asks a backend about samples, and keeps each answer on disk so that a stopped run goes on where it was."""

import contextlib
import io
import pickle
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.observing import attribution
from opcompat_recorder.observing.batch import Batch
from opcompat_recorder.observing.errors import summary_of
from opcompat_recorder.observing.observation import Failure, Observation
from opcompat_recorder.observing.tracing import Trace
from opcompat_recorder.samples.sample import Dynamic, Sample

Answers = dict[str, Observation | None]
"""By sample key; None where `torch.export` does not save the call."""

_BATCH_SIZE = 60
_DYNAMIC_BATCH_SIZE = 12  # the cost of symbolic sizes grows faster than their number
_REWRITTEN_BATCH_SIZE = 4  # a rewrite of complex values often raises, and without saying for which call


class Observer:
    def __init__(self, backend: Backend, journal: Path) -> None:
        self.backend = backend
        self._journal = journal
        self._answers = _read(journal)
        self.inherited: Answers = {}
        """What another backend's recording has answered for this one too."""
        if companion := backend.companion_of():
            self.inherited = _read(journal.with_name(f"{companion[0]}.journal"))
            for key, seen in self.inherited.items():
                if seen is None or seen.steps is None:
                    self._answers.setdefault(key, seen)
                elif companion[1].isdisjoint({seen.call.operator, *seen.passed_through}):
                    self._answers.setdefault(key, replace(seen, failures=seen.companion))

    def known(self, samples: Iterable[Sample]) -> list[Observation]:
        return [found for sample in samples if (found := self._answers.get(sample.key))]

    def observe(self, samples: Iterable[Sample], label: str) -> None:
        new = [sample for sample in samples if sample.key not in self._answers]
        static = [each for each in new if each.dynamic is Dynamic.NOTHING and not each.script]
        dynamic = [each for each in new if each.dynamic is not Dynamic.NOTHING and not each.script]
        complex_batch = _REWRITTEN_BATCH_SIZE if self.backend.rewrites_complex else _BATCH_SIZE
        groups = _chunks([each for each in static if not each.is_complex], _BATCH_SIZE)
        groups += _chunks([each for each in static if each.is_complex], complex_batch)
        groups += _chunks([each for each in dynamic if not each.is_complex], _DYNAMIC_BATCH_SIZE)
        groups += _chunks([each for each in dynamic if each.is_complex], min(complex_batch, _DYNAMIC_BATCH_SIZE))
        groups += [[each] for each in new if each.script]
        done, started = 0, time.process_time()
        for group in groups:
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                answers = self._ask(group)
            with self._journal.open("ab") as file:
                file.write(pickle.dumps(answers))
            self._answers |= answers
            done += len(group)
            print(f"{label}: {done} of {len(new)} samples, {time.process_time() - started:.0f} s", file=sys.stderr)

    def _ask(self, samples: Sequence[Sample]) -> Answers:
        if not samples:
            return {}
        alone = len(samples) == 1
        torch.manual_seed(0)
        batch = Batch(samples)
        trace = Trace(batch)
        try:
            program = batch.export()
        except Exception as error:
            if alone:
                return {samples[0].key: None}
            if not batch.unexportable:
                return self._ask_apart(samples, trace.suspect_of(error))
        if batch.unexportable:
            rest = [each for owner, each in enumerate(samples) if owner not in batch.unexportable]
            return dict.fromkeys(each.key for each in samples) | self._ask(rest)
        calls = attribution.saved_calls(batch, program.graph)
        try:
            with trace.watching(carry_on=not alone):
                lowered = self.backend.lower_samples(program, batch.inputs)
        except Exception as error:
            if alone:
                failure = Failure(samples[0].operator, "lowering-fails", summary_of(error))
                return {samples[0].key: Observation(calls[0], (failure,)) if calls else None}
            if not trace.raised:
                return self._ask_apart(samples, trace.suspect_of(error))
            answers = self._ask([each for owner, each in enumerate(samples) if owner not in trace.raised])
        else:
            found = attribution.observations(batch, calls, lowered, trace)
            answers = {sample.key: found.get(owner) for owner, sample in enumerate(samples)}
        # An error counts only if it also comes with no other sample in the program.
        for owner in sorted(trace.raised):
            answers |= self._ask([samples[owner]])
        return answers

    def _ask_apart(self, samples: Sequence[Sample], suspect: int | None) -> Answers:
        if suspect is None:
            parts = _chunks(samples, max(1, len(samples) // 3))
        else:  # samples of one operator tend to fail together
            guilty = samples[suspect].operator
            parts = [[each] for each in samples if each.operator == guilty]
            parts.append([each for each in samples if each.operator != guilty])
        return {key: answer for part in parts for key, answer in self._ask(part).items()}


def _read(journal: Path) -> Answers:
    answers: Answers = {}
    with journal.open("a+b") as file:
        file.seek(0)
        whole = 0
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                answers |= pickle.load(file)
                whole = file.tell()
        file.truncate(whole)  # a killed run may leave half a record
    return answers


def _chunks(samples: Sequence[Sample], size: int) -> list[list[Sample]]:
    return [list(samples[start : start + size]) for start in range(0, len(samples), size)]
