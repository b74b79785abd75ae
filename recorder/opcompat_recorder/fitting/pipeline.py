"""Fits every stage's rules to the observations, the last stage first.

A stage's rules say what it refuses and what it lowers a call to. Each sample is then put through those rules as the
analyzer would, and what really failed without being foretold becomes a failure of the lowered call itself.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from opcompat_recorder.calls import Call
from opcompat_recorder.conditions import holds
from opcompat_recorder.fitting import causes, lowerings, rules
from opcompat_recorder.fitting.atoms import Atoms
from opcompat_recorder.fitting.causes import Cause
from opcompat_recorder.fitting.forms import Schemas
from opcompat_recorder.fitting.lowerings import KEPT, Lowering
from opcompat_recorder.observing.observation import Observation, Step
from opcompat_recorder.stages import Json, Limit, Stage, present

_MOST_CALLS = 250
_ONE_CHANNEL = "size(output, 1) == 1"
_FALLBACK = "fallback"
_LAYOUT_HINTS = (
    "channels_last(weight) and product(shape(weight)[2:]) > 1",
    "memory_format == 'channels_last'",
    "channels_last(self) and memory_format in [None, 'preserve_format']",
)


@dataclass(frozen=True)
class Failure:
    """A later stage's refusal of something that the call is lowered to."""

    limit: Limit
    stage: str
    operator: str
    via: tuple[str, ...] = ()

    def as_json(self) -> Json:
        return self.limit.as_json() | present({"stage": self.stage, "operator": self.operator, "via": list(self.via)})


@dataclass(frozen=True)
class Rule:
    limits: Sequence[Limit] = ()
    lowerings: Sequence[Lowering] = (KEPT,)
    failures: Sequence[Failure] = ()
    channels_last: str | None = None
    """When the result is."""

    def as_json(self) -> Json:
        fields = {
            "refuses": [each.as_json() for each in self.limits],
            "lowerings": [each.as_json() for each in self.lowerings] if list(self.lowerings) != [KEPT] else [],
            "failures": [each.as_json() for each in self.failures],
            "channelsLast": self.channels_last,
        }
        return present(fields)

    def conditions(self) -> list[str]:
        limits = [*self.limits, *(each.limit for each in self.failures)]
        return [each.when for each in self.lowerings] + [each.when for each in limits] + [self.channels_last or ""]


class Pipeline:
    def __init__(self, stages: Sequence[Stage], schemas: Schemas) -> None:
        self.stages, self._schemas = stages, schemas
        self.rules: dict[str, dict[str, Rule]] = {stage.name: {} for stage in stages}
        self.seen: dict[str, dict[str, list[Observation]]] = {}
        self._inherited: dict[str, set[str]] = defaultdict(set)
        self.contradicted: dict[tuple[str, str, str], Call] = {}
        """Restated limits that the real backend does not have, each with a call that shows it."""
        self.false_alarms: Counter[str] = Counter()
        """By operator: the samples that pass, and that the rules would block."""

    def start_from(self, base: "Pipeline", changed: Collection[str]) -> None:
        """For a variant of a backend: after the decomposition, all but the changed operators keep their rules."""
        for stage in self.stages[1:]:
            alike = [name for name in base.rules[stage.name] if name not in changed]
            self.rules[stage.name] = {name: base.rules[stage.name][name] for name in alike}
            self._inherited[stage.name] = set(alike)

    def fit(self, samples: Mapping[str, list[Observation]], others: Iterable[Observation] = ()) -> None:
        """`others` teach only the later stages. An operator is fitted again only if something new bears on it."""
        samples = {name: [each for each in found if self._is_telling(each)] for name, found in samples.items()}
        others = list(others)
        passing = [each for each in others if each.is_model and not each.refusing_stages()]
        pools: dict[str, dict[str, dict[str, Observation]]] = defaultdict(lambda: defaultdict(dict))
        # Of equal calls the first counts, and what became of one in a whole model is worth more than a sample.
        for each in [*passing, *(each for found in samples.values() for each in found), *others]:
            _pool(each, pools, self.stages)
        seen = {name: {op: _varied(found.values()) for op, found in pool.items()} for name, pool in pools.items()}
        seen[self.stages[0].name] = dict(samples)
        changed: set[str] = set()
        for position, stage in reversed(list(enumerate(self.stages))):
            before, fitted = self.seen.get(stage.name, {}), self.rules[stage.name]
            for operator, found in seen.get(stage.name, {}).items():
                is_affected = stage.lowers and any(changed.intersection(each.operators) for each in found)
                is_new = is_affected or found != before.get(operator)
                if found and is_new and operator not in self._inherited[stage.name]:
                    rule = self._fit(position, operator, found)
                    if position and rule.limits != self.rule(stage, operator).limits:
                        changed.add(operator)
                    fitted[operator] = rule
        self.seen = seen

    def _is_telling(self, seen: Observation) -> bool:
        return not any(_is_refused_anyway(step.call, self.stages) for step in seen.all_steps)

    def rule(self, stage: Stage, operator: str) -> Rule:
        return self.rules[stage.name].get(operator) or Rule(_restated(stage, operator))

    def _fit(self, position: int, operator: str, seen: Sequence[Observation]) -> Rule:
        stage, later = self.stages[position], self._observed_after(position)
        calls = [each.call for each in seen]
        atoms = cache(lambda: Atoms(calls, self._hints(position, operator, seen)))
        limits = [each for each in _restated(stage, operator) if self._is_real(stage, each, seen)]
        rule = Rule(
            limits, lowerings.fit(seen, atoms, self._schemas, partial(_lacks, later)) if stage.lowers else [KEPT]
        )
        by_name = {each.name: each for each in (stage, *later)}

        def blurred(found: set[Cause]) -> set[Cause]:
            """A call that falls back does so whatever the reason."""
            return {replace(c, kind=_FALLBACK) if by_name[c.stage].is_mild(c.kind) else c for c in found}

        def is_mild(cause: Cause) -> bool:
            return cause.kind == _FALLBACK

        real = [blurred(_causes_of(stage, each)) for each in seen]
        foreseen = [blurred(self._foresee(stage, later, rule, call)) for call in calls]
        if position == 0:
            blocks = ([not is_mild(c) and not by_name[c.stage].optional for c in each] for each in foreseen)
            passes = (not each.refusing_stages() for each in seen)
            self.false_alarms[operator] = sum(any(b) and p for b, p in zip(blocks, passes, strict=True))
        # A lowering that raised hides whatever else would have failed.
        hidden = rules.bits(stage.lowers and each.steps is None for each in seen) & rules.bits(real)
        failures = []
        for optional in {each.optional for each in by_name.values()}:
            # What a write through a view costs a delegate is not worth a rule.
            ours = [
                {c for c in found if by_name[c.stage].optional == optional and not (optional and call.written)}
                for found, call in zip(real, calls, strict=True)
            ]
            known = [{c for c in found if by_name[c.stage].optional == optional} for found in foreseen]
            for found in causes.explain(ours, known, hidden, atoms, is_mild):
                example = seen[found.example]
                if found.cause.stage == stage.name and example.refusal:
                    limits.append(Limit(example.refusal, found.when, found.sure))
                else:
                    failures.append(_failure(found, example))
        limits.sort(key=lambda each: not each.sure)
        return replace(rule, limits=limits, failures=failures, channels_last=_layout(seen, atoms))

    def _observed_after(self, position: int) -> Sequence[Stage]:
        """The stages that meet what this one lowers a call to."""
        later = self.stages[position + 1 :] if self.stages[position].lowers else []
        return later[: next((index + 1 for index, each in enumerate(later) if each.lowers), None)]

    def _is_real(self, stage: Stage, limit: Limit, seen: Sequence[Observation]) -> bool:
        taken = next((each.call for each in seen if not each.refusal and holds(limit.when, each.call)), None)
        if taken:
            self.contradicted[stage.name, taken.operator, limit.when] = taken
        return taken is None

    def _hints(self, position: int, operator: str, seen: Sequence[Observation]) -> list[str]:
        """A lowering often hands its arguments on under the same names, and then a limit's condition carries over."""
        refused = {step.call.operator for each in seen for step in each.all_steps if _is_refused(step)}
        stages = [self.stages[position], *self._observed_after(position)]
        limits = (limit for name in sorted({operator, *refused}) for s in stages for limit in s.listed.get(name, ()))
        return [*dict.fromkeys(each.when for each in limits if each.when), *_LAYOUT_HINTS]

    def _foresee(self, stage: Stage, later: Sequence[Stage], rule: Rule, call: Call) -> set[Cause]:
        if own := _first_limit(rule, call):
            return {Cause(stage.name, call.operator, own.refusal.kind)}
        found = set()
        form = next(each for each in rule.lowerings if holds(each.when, call)).form
        for step in form.calls(call, self._schemas) if later else ():
            for each in later:
                if limit := _first_limit(self.rule(each, step.operator), each.prepare(step)):
                    found.add(Cause(each.name, step.operator, limit.refusal.kind))
                    if not each.optional:
                        break
        return found


def _restated(stage: Stage, operator: str) -> Sequence[Limit]:
    return stage.listed.get(operator, [Limit(stage.unlisted)] if stage.unlisted else [])


def _lacks(later: Sequence[Stage], seen: Observation) -> bool:
    required = (stage for stage in later if not stage.optional)
    return any(not limit.when for stage in required for name in seen.operators for limit in _restated(stage, name))


def _first_limit(rule: Rule, call: Call) -> Limit | None:
    return next((each for each in rule.limits if each.sure and holds(each.when, call)), None)


def _is_refused_anyway(call: Call, stages: Sequence[Stage]) -> bool:
    return any(holds(limit.when, call) for stage in stages for limit in stage.general)


def _is_refused(step: Step) -> bool:
    return any(fate.refusal for fate in step.fates.values())


def _causes_of(stage: Stage, seen: Observation) -> set[Cause]:
    """Not those of channels-last steps: the analyzer follows layouts through the whole graph, and foresees them."""
    found = {Cause(stage.name, seen.call.operator, seen.refusal.kind)} if seen.refusal else set()
    for step in seen.all_steps:
        for name, fate in step.fates.items():
            if fate.refusal and not (step.call.has_channels_last and _follows_layouts(step)):
                found.add(Cause(name, step.call.operator, fate.refusal.kind))
    return found


def _follows_layouts(step: Step) -> bool:
    return any(fate.channels_last is not None for fate in step.fates.values())


def _failure(found: causes.Explanation, example: Observation) -> Failure:
    cause = found.cause
    refusals = (
        (step, step.fates.get(cause.stage)) for step in example.all_steps if step.call.operator == cause.operator
    )
    step, refusal = next(
        (s, f.refusal) for s, f in refusals if f and f.refusal and cause.kind in (f.refusal.kind, _FALLBACK)
    )
    return Failure(Limit(refusal, found.when, found.sure), cause.stage, cause.operator, step.via)


def _layout(seen: Sequence[Observation], atoms: Callable[[], Atoms]) -> str | None:
    """With one channel the two layouts are the same, so such a result says nothing."""
    telling = rules.bits(not holds(_ONE_CHANNEL, each.call) for each in seen)
    wanted = rules.bits(each.channels_last for each in seen) & telling
    if not wanted:
        return None
    # A call with no channels-last operand and no memory format was not looked at, and gives a contiguous result.
    exact, left = rules.cover(atoms(), wanted, telling & ~wanted)
    when = "channels_last(inputs)" if left or not rules.either(exact) else rules.either(exact)
    return f"({when}) and rank(output) > 3 and not {_ONE_CHANNEL}"


def _pool(seen: Observation, pools: dict[str, dict[str, dict[str, Observation]]], stages: Sequence[Stage]) -> None:
    for step in seen.all_steps:
        if any(stage.drops(step.call) for stage in stages):  # it says nothing of the calls that stay
            continue
        if _is_refused_anyway(step.call, stages):
            continue
        for name, fate in step.fates.items():
            known = pools[name][fate.call.operator]
            key = repr((fate.call.arguments, fate.call.results, fate.call.used, fate.call.written))
            if key not in known or (fate.steps is not None and known[key].steps is None):
                known[key] = fate
            _pool(fate, pools, stages)


def _varied(seen: Iterable[Observation]) -> list[Observation]:
    """At most so many, with every combination of outcome, dtypes and layout among them."""
    kinds: dict[object, list[Observation]] = defaultdict(list)
    for each in seen:
        dtypes = tuple(getattr(value, "dtype", type(value)) for value in each.call.arguments.values())
        kinds[each.refusal, each.operators, each.channels_last, each.call.has_channels_last, dtypes].append(each)
    return list(_in_turns(list(kinds.values())))[: max(_MOST_CALLS, len(kinds))]


def _in_turns(lists: Sequence[Sequence[Observation]]) -> Iterator[Observation]:
    for turn in range(min(_MOST_CALLS, max(map(len, lists)))):
        yield from (each[turn] for each in lists if turn < len(each))
