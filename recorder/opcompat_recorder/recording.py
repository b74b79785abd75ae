"""Decides which samples to ask a backend about, round by round, and fits each operator's entry to the answers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import FALLBACK_KINDS
from opcompat_recorder.conditions import holds
from opcompat_recorder.fitting import entry, lowerings
from opcompat_recorder.fitting.entry import Entry, cause_of
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.observing.observer import Observer
from opcompat_recorder.samples.sample import Dynamic, Round, Sample, SampleSet

_COMPLEX = "complex(inputs) or complex(outputs)"
_USUAL_DTYPE = "dtype(inputs) == 'float32'"
_TWIN_CHECKS = 3
_LONG_LOWERING = 30


@dataclass(frozen=True)
class Recorded:
    seen: list[Observation]
    entry: Entry | None = None
    like: str | None = None
    """Instead of an entry: the operator whose entry foretold every observation."""


class Recording:
    def __init__(self, observer: Observer, samples: SampleSet) -> None:
        self._observer, self._samples = observer, samples
        self._converters = observer.backend.converters()
        self._decomposed = observer.backend.decomposed()
        self._mild = () if observer.backend.header()["unsupported"] == "blocks" else FALLBACK_KINDS
        self._asked: dict[str, dict[str, Sample]] = {}
        self._recorded: dict[str, Recorded] = {}

    def run(self, names: Collection[str]) -> dict[str, Recorded]:
        twins = {name: twin for name, twin in self._samples.twins.items() if name in names and twin in names}
        self._record([name for name in names if name not in twins])
        checks = {
            name: self._in_round(name, Round.FIRST) + _spread(self._in_round(name, Round.SURVEY)) for name in twins
        }
        self._ask([sample for samples in checks.values() for sample in samples], "twins")
        unlike = []
        for name in twins:
            original = twins[name]
            while original in twins:
                original = twins[original]
            model, seen = self._recorded.get(original), self._seen(name)
            if seen and model and model.entry and all(model.entry.causes(o.call) == _causes(o) for o in seen):
                self._recorded[name] = Recorded(seen, like=original)
            else:
                unlike.append(name)
        self._record(unlike)
        return self._recorded

    def _record(self, names: list[str]) -> None:
        for when in Round:
            self._ask([sample for name in names for sample in self._wanted(name, when)], when.name.lower())
        for name in names:
            overload = operators.find(name)
            if overload and (seen := self._seen(name)):
                listed = [str(each.type) for each in overload._schema.returns] == ["List[Tensor]"]
                self._recorded[name] = Recorded(seen, entry.fit(name, seen, self._converters, listed, self._mild))

    def _wanted(self, name: str, when: Round) -> list[Sample]:
        """A backend that shares another's recording takes all of that, and goes further only for what it converts."""
        inherited = self._observer.inherited
        converter = self._converters.get(name)
        is_open = not inherited or when is Round.FIRST or (converter is not None and not converter.stopped)
        own = self._worthwhile(name, when) if is_open and self._calls_for(name, when) else []
        shared = [each for each in self._in_round(name, when) if each.key in inherited] if inherited else []
        return list({each.key: each for each in (*own, *shared)}.values())

    def _calls_for(self, name: str, when: Round) -> bool:
        seen = self._seen(name)
        real = [each for each in seen if not holds(_COMPLEX, each.call)] or seen
        match when:
            case Round.SURVEY:
                converter = self._converters.get(name)
                settled = converter is None or self._observer.backend.converter_is_certain(name)
                kept = bool(seen) and all(lowerings.is_kept(each, converter) for each in real)
                return not (kept and settled and name not in self._decomposed)
            case Round.DETAIL:
                raises = any(failure.kind.endswith("-fails") for each in real for failure in each.failures)
                companion = {bool(each.companion) for each in real if holds(_USUAL_DTYPE, each.call)}
                return not seen or raises or len({bool(each.failures) for each in real}) > 1 or len(companion) > 1
            case Round.COMPLEX:
                return len(seen) > 3 and any(holds(_COMPLEX, each.call) and not each.failures for each in seen)
        return True

    def _worthwhile(self, name: str, when: Round) -> list[Sample]:
        """Symbolic sizes and long lowerings cost ten times as much, so they get fewer samples."""
        seen, samples = self._seen(name), self._in_round(name, when)
        if not seen:
            return samples
        samples = [each for each in samples if self._observer.backend.is_worth_asking(each, seen[0])]
        is_long = len(seen[0].steps or ()) > _LONG_LOWERING
        if when is Round.SURVEY:
            return [each for each in samples if not is_long or each.dynamic is not Dynamic.SIZE_ARGUMENTS]
        sizes_matter = any(holds("dynamic(inputs)", each.call) and _fate(each) != _fate(seen[0]) for each in seen)
        samples = [each for each in samples if sizes_matter or each.dynamic is Dynamic.NOTHING]
        # Without a dynamic batch beside it, a failure with every size dynamic would be blamed on any dynamic size.
        thinned = samples[:: 3 if is_long else 1]
        return thinned + [each for each in samples if each.dynamic is Dynamic.BATCH][:1]

    def _in_round(self, name: str, when: Round) -> list[Sample]:
        early = when is Round.FIRST and self._observer.backend.rewrites_complex
        samples = self._samples.samples[name]
        complex_one = [each for each in samples if each.round is Round.SURVEY and each.is_complex][:1] if early else []
        return [each for each in samples if each.round is when] + complex_one

    def _ask(self, samples: list[Sample], label: str) -> None:
        self._observer.observe(samples, label)
        for sample in samples:
            self._asked.setdefault(sample.operator, {})[sample.key] = sample

    def _seen(self, name: str) -> list[Observation]:
        """Only what this run asked for, so that the leftovers of an earlier run in the journal change nothing."""
        return self._observer.known(self._asked.get(name, {}).values())


def _causes(seen: Observation) -> set[entry.Cause]:
    return set(map(cause_of, seen.failures))


def _fate(seen: Observation) -> tuple[set[entry.Cause], bool]:
    return _causes(seen), bool(seen.companion)


def _spread(samples: Iterable[Sample]) -> list[Sample]:
    found = [each for each in samples if each.dynamic is Dynamic.NOTHING]
    spread = found[:: max(1, len(found) // _TWIN_CHECKS)][:_TWIN_CHECKS]
    return spread + [each for each in found if each.ours and not any(each is other for other in spread)]
