"""Decides which samples to ask a backend about, round by round, and has the rules fitted to the answers."""

import sys
import time
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from opcompat_recorder import operators
from opcompat_recorder.conditions import holds
from opcompat_recorder.fitting import confirming
from opcompat_recorder.fitting.forms import Schemas
from opcompat_recorder.fitting.pipeline import Pipeline
from opcompat_recorder.isolation import isolated_each
from opcompat_recorder.observing.observation import Observation, Step
from opcompat_recorder.observing.observer import Observer
from opcompat_recorder.samples import neighbours
from opcompat_recorder.samples.sample import Dynamic, Round, Sample, SampleSet

_TWIN_CHECKS = 3
_LONG_LOWERING = 30
_CONFIRMING_ROUNDS = 2
_MOST_NEIGHBOURS = 6
_MOST_NEIGHBOURS_OF_A_LAYER = 36


class Recording:
    def __init__(self, observer: Observer, samples: SampleSet, others: Iterable[Observation] = ()) -> None:
        """`others` are further observations from which the stages after the decomposition may learn."""
        self._observer, self._samples, self._others = observer, samples, list(others)
        self._backend = observer.backend
        self._decomposed = self._backend.decomposed()
        self._asked: dict[str, dict[str, Sample]] = {}
        self._tested: dict[str, set[str]] = {}
        self.pipeline = Pipeline(self._backend.stages(), _SCHEMAS)
        self.likes: dict[str, str] = {}
        """In-place forms and aliases, each with the operator whose rules apply to it."""

    def run(self, names: Collection[str]) -> None:
        twins = {name: twin for name, twin in self._samples.twins.items() if name in names and twin in names}
        self._survey([name for name in names if name not in twins])
        checks = (self._in_round(name, Round.FIRST) + _spread(self._in_round(name, Round.SURVEY)) for name in twins)
        self._ask([sample for samples in checks for sample in samples], "twins")
        for name, original in twins.items():
            while original in twins:
                original = twins[original]
            outcomes = {_outcome(each) for each in self.seen(original)}
            if self.seen(name) and all(_outcome(each) in outcomes for each in self.seen(name)):
                self.likes[name] = original
        self._survey([name for name in twins if name not in self.likes])
        self._fit()
        for _ in range(_CONFIRMING_ROUNDS):
            untested = [name for name in self._recorded() if self._has_new_terms(name)]
            self._ask(isolated_each(self._neighbours, untested), "confirming")
            self._fit()

    def seen(self, name: str) -> list[Observation]:
        """Only what this run asked for, so that the leftovers of an earlier run in the journal change nothing."""
        return self._observer.known(self._asked.get(name, {}).values())

    def everything_seen(self) -> list[Observation]:
        return [each for name in self._asked for each in self.seen(name)]

    def _recorded(self) -> list[str]:
        return [name for name in self._asked if name not in self.likes and self.seen(name)]

    def _fit(self) -> None:
        started = time.process_time()
        self.pipeline.fit({name: self.seen(name) for name in self._recorded()}, map(self._by_likes, self._others))
        print(f"fitting: {time.process_time() - started:.0f} s", file=sys.stderr)

    def _by_likes(self, seen: Observation) -> Observation:
        """What a stage did with an in-place form or an alias tells of the operator whose rules apply to it."""

        def renamed(step: Step) -> Step:
            call = replace(step.call, operator=self.likes.get(step.call.operator, step.call.operator))
            fates = {stage: replace(fate, call=call) for stage, fate in step.fates.items()}
            return step if call == step.call else replace(step, call=call, fates=fates)

        return replace(seen, steps=seen.steps and tuple(map(renamed, seen.steps)))

    def _survey(self, names: list[str]) -> None:
        for when in Round:
            wanted = (self._worthwhile(name, when) for name in names if self._calls_for(name, when))
            self._ask([sample for samples in wanted for sample in samples], when.name.lower())

    def _calls_for(self, name: str, when: Round) -> bool:
        seen = self.seen(name)
        real = [each for each in seen if not each.call.is_complex] or seen
        match when:
            case Round.SURVEY:
                kept = bool(seen) and all(each.is_kept for each in real)
                return not (kept and self._backend.is_settled(name) and name not in self._decomposed)
            case Round.DETAIL:
                return not seen or self._backend.calls_for_details(real)
            case Round.COMPLEX:
                return len(seen) > 3 and any(each.call.is_complex and not each.refusing_stages() for each in seen)
        return True

    def _worthwhile(self, name: str, when: Round) -> list[Sample]:
        """Symbolic sizes and long lowerings cost ten times as much, so they get fewer samples."""
        seen, samples = self.seen(name), self._in_round(name, when)
        if not seen:
            return samples
        samples = [each for each in samples if self._backend.is_worth_asking(each, seen[0])]
        is_long = len(seen[0].steps or ()) > _LONG_LOWERING
        if when is Round.SURVEY:
            return [each for each in samples if not is_long or each.dynamic is not Dynamic.SIZE_ARGUMENTS]
        usual = seen[0].refusing_stages()
        sizes_matter = any(holds("dynamic(inputs)", each.call) and each.refusing_stages() != usual for each in seen)
        samples = [each for each in samples if sizes_matter or each.dynamic is Dynamic.NOTHING]
        # Without a dynamic batch beside it, a failure with every size dynamic would be blamed on any dynamic size.
        thinned = samples[:: 3 if is_long else 1]
        return thinned + [each for each in samples if each.dynamic is Dynamic.BATCH][:1]

    def _fitted_conditions(self, name: str) -> list[str]:
        """Restated limits are known to be causes, and are not put to the test."""
        stages = self.pipeline.stages
        restated = {limit.when for stage in stages for limit in stage.listed.get(name, ())}
        return [
            when for stage in stages for when in self.pipeline.rule(stage, name).conditions() if when not in restated
        ]

    def _has_new_terms(self, name: str) -> bool:
        tested = self._tested.setdefault(name, set())
        new = set(confirming.terms_in(self._fitted_conditions(name))) - tested
        tested |= new
        return bool(new)

    def _neighbours(self, name: str) -> list[Sample]:
        asked, conditions = self._asked[name], self._fitted_conditions(name)
        known = [(sample, found[0].call) for sample in asked.values() if (found := self._observer.known([sample]))]
        relatives = [each for each in self._samples.samples[name] if not each.is_complex]
        # Each mode has code of its own, so a condition that was seen in one mode says little of another.
        modes = {f"{key} == {each!r}" for r in relatives for key, each in r.arguments.items() if isinstance(each, str)}
        terms = confirming.terms_in([*conditions, *sorted(modes)])

        def around(sample: Sample) -> list[Sample]:
            call = neighbours.described(sample)
            fresh = (each for each in neighbours.of(sample, relatives, " ".join(terms)) if each.key not in asked)
            lazily = ((each, partial(neighbours.described, each)) for each in fresh)
            return confirming.telling(terms, call, lazily) if call else []

        lists = [around(known[index][0]) for index in confirming.witnesses(conditions, [call for _, call in known])]
        in_turns = [each[turn] for turn in range(max(map(len, lists), default=0)) for each in lists if turn < len(each)]
        is_layer = any(each.ours and not each.has_channels_last for each in relatives)
        return in_turns[: _MOST_NEIGHBOURS_OF_A_LAYER if is_layer else _MOST_NEIGHBOURS]

    def _in_round(self, name: str, when: Round) -> list[Sample]:
        early = when is Round.FIRST and self._backend.rewrites_complex
        samples = self._samples.samples[name]
        complex_one = [each for each in samples if each.round is Round.SURVEY and each.is_complex][:1] if early else []
        return [each for each in samples if each.round is when] + complex_one

    def _ask(self, samples: list[Sample], label: str) -> None:
        self._observer.observe({each.key: each for each in samples}.values(), label)
        for sample in samples:
            self._asked.setdefault(sample.operator, {})[sample.key] = sample


def _outcome(seen: Observation) -> object:
    return seen.operators, seen.refusal and seen.refusal.kind


def _spread(samples: Iterable[Sample]) -> list[Sample]:
    found = [each for each in samples if each.dynamic is Dynamic.NOTHING and not each.has_channels_last]
    spread = found[:: max(1, len(found) // _TWIN_CHECKS)][:_TWIN_CHECKS]
    return spread + [each for each in found if each.ours and not any(each is other for other in spread)]


def _returns_list(name: str) -> bool:
    overload = operators.find(name)
    return overload is not None and [str(each.type) for each in overload._schema.returns] == ["List[Tensor]"]


_SCHEMAS = Schemas(
    lambda name: operators.defaults(overload) if (overload := operators.find(name)) else {},
    lambda name: operators.size_arguments(overload) if (overload := operators.find(name)) else (),
    _returns_list,
)
