"""Asks a backend about samples, many to a program, and finds out which sample an error belongs to."""

import contextlib
import hashlib
import io
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch

from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.observing import attribution
from opcompat_recorder.observing.batch import Batch
from opcompat_recorder.observing.errors import of_the_backend
from opcompat_recorder.observing.journal import Answers, Journal
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.observing.tracing import Trace
from opcompat_recorder.samples.sample import Dynamic, Sample
from opcompat_recorder.stages import FROZEN_SIZE, Refusal

_BATCH_SIZE = 60
_DYNAMIC_BATCH_SIZE = 12  # the cost of symbolic sizes grows faster than their number
_REWRITTEN_BATCH_SIZE = 4  # a rewrite of complex values often raises, and without saying for which call


class Observer:
    def __init__(self, backend: Backend, journal: Journal) -> None:
        self.backend = backend
        self._journal = journal

    def known(self, samples: Iterable[Sample]) -> list[Observation]:
        return [found for sample in samples if (found := self._journal.answers.get(sample.key))]

    def observe(self, samples: Iterable[Sample], label: str) -> None:
        new = [sample for sample in samples if sample.key not in self._journal.answers]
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
            self._journal.add(answers)
            done += len(group)
            print(f"{label}: {done} of {len(new)} samples, {time.process_time() - started:.0f} s", file=sys.stderr)

    def observe_models(self, files: Sequence[Path]) -> list[Observation]:
        keys = {file: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}
        for done, (file, key) in enumerate(keys.items(), 1):
            if key not in self._journal.answers:
                with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                    self._journal.add({key: self.backend.observe_model(file)})
                print(f"models: {done} of {len(files)}", file=sys.stderr)
        return [found for key in keys.values() if (found := self._journal.answers[key])]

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
        dynamic = attribution.dynamic_sizes(batch, program.graph)
        try:
            with trace.watching(carry_on=not alone):
                lowered = self.backend.observe(program, batch.inputs)
        except Exception as error:
            if alone:
                refusal = Refusal("lowering-fails", of_the_backend(error))
                return {samples[0].key: Observation(calls[0], refusal) if calls else None}
            if not trace.raised:
                return self._ask_apart(samples, trace.suspect_of(error))
            answers = self._ask([each for owner, each in enumerate(samples) if owner not in trace.raised])
        else:
            found = attribution.observations(batch, calls, dynamic, lowered, trace)
            answers = {sample.key: found.get(owner) for owner, sample in enumerate(samples)}
        # An error counts only if it also comes with no other sample in the program.
        frozen = (
            owner
            for owner, each in enumerate(samples)
            if getattr(answers.get(each.key), "refusal", None) == FROZEN_SIZE
        )
        for owner in [] if alone else sorted({*trace.raised, *frozen}):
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


def _chunks(samples: Sequence[Sample], size: int) -> list[list[Sample]]:
    return [list(samples[start : start + size]) for start in range(0, len(samples), size)]
