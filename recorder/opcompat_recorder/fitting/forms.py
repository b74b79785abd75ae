"""Groups the observations that were lowered alike, and writes each group's steps as terms on the lowered call."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace

from opcompat_recorder.calls import Call, Symbol, TensorSpec, Value, leaves, tensors
from opcompat_recorder.conditions import evaluate
from opcompat_recorder.fitting import terms
from opcompat_recorder.observing.observation import FromArgument, FromStep, Nowhere, Observation, Source, Step
from opcompat_recorder.stages import Json, present

_MOST_STEPS = 240
_MOST_CASES = 12
_LITERAL = "literal"
_Slot = tuple[Hashable, ...]


@dataclass(frozen=True)
class Schemas:
    """What fitting needs to know of operators, so that it does not depend on PyTorch."""

    defaults: Callable[[str], dict[str, Value]] = lambda _: {}
    size_arguments: Callable[[str], Sequence[str]] = lambda _: ()
    returns_list: Callable[[str], bool] = lambda _: False


@dataclass(frozen=True)
class TypedStep:
    operator: str
    arguments: dict[str, str]
    """A term for each that is not at its default."""
    gives: str
    via: tuple[str, ...] = ()

    def as_json(self) -> Json:
        return present({"op": self.operator, "args": self.arguments, "gives": self.gives, "via": list(self.via)})


@dataclass(frozen=True)
class Form:
    steps: tuple[TypedStep, ...] | None = None
    """None if the call reaches the next stage as it is."""
    returns: str = ""
    each: int | None = None
    """For a call with a list of results: the steps from this index on are repeated for each."""

    def calls(self, call: Call, schemas: Schemas) -> list[Call]:
        """What the analyzer will make of it."""
        if self.steps is None:
            return [call]
        given: dict[str, Value] = {}
        scope, made = replace(call, steps=given), []
        for index, step in enumerate(self.steps):
            arguments = {name: evaluate(term, scope) for name, term in step.arguments.items()}
            given[f"_{index}"] = result = _computed(evaluate(step.gives or "None", scope))
            results = result if isinstance(result, tuple) else () if result is None else (result,)
            read = " ".join([self.returns, *(term for later in self.steps for term in later.arguments.values())])
            used = frozenset(at for at in range(len(results)) if len(results) == 1 or f"_{index}[{at}]" in read)
            made.append(Call(step.operator, schemas.defaults(step.operator) | arguments, results, used or call.used))
        return made


@dataclass
class Group:
    """Observations with the same steps, and for each dtype and tensor among those, the terms that fit them all."""

    members: int
    seen: list[Observation]
    each: int | None = None
    fitting: dict[_Slot, list[str]] = field(default_factory=dict)

    @property
    def is_kept(self) -> bool:
        return not self.seen

    def form(self, schemas: Schemas) -> Form:
        if self.is_kept:
            return Form()
        # Dynamic calls tell most about shapes, as their sizes cannot be equal by chance.
        seen = sorted(self.seen, key=lambda each: evaluate("dynamic(inputs)", each.call) is not True)
        seen = list({repr(each.call.arguments): each for each in seen}.values())
        seen = seen[:3] + seen[3 :: max(1, len(seen) // _MOST_CASES)]
        steps = tuple(self._step(index, seen, schemas) for index in range(len(seen[0].steps or ())))
        return Form(steps, _returns(seen[0]), self.each)

    def _step(self, index: int, seen: Sequence[Observation], schemas: Schemas) -> TypedStep:
        pairs = [(each.call, (each.steps or ())[index]) for each in seen]
        first = pairs[0][1]
        operator, arguments = first.call.operator, {}
        for name in first.call.arguments:
            cases = [(call, step.call.arguments.get(name)) for call, step in pairs]
            term = self._argument(index, name, first, cases, name in schemas.size_arguments(operator))
            if term != terms.for_default(schemas.defaults(operator).get(name)):
                arguments[name] = term
        everyone = [(each.steps or ())[index] for each in self.seen]
        via = next((step.via for step in everyone if any(fate.refusal for fate in step.fates.values())), ())
        return TypedStep(operator, arguments, self._gives(index, seen[0], pairs), via)

    def _argument(self, index: int, name: str, first: Step, cases: terms.Cases, is_size: bool) -> str:
        whole = self.fitting[index, name]
        if whole[0] != _LITERAL and (_LITERAL not in whole or any(tensors(value) for _, value in cases)):
            return whole[0]
        if name not in first.sources:
            return terms.for_literal(name, cases, is_size)
        items = []
        for at, source in enumerate(first.sources[name]):
            column = [(call, list(leaves(value))[at]) for call, value in cases]
            if isinstance(source, Nowhere):
                items.append(self._value((index, name, at), column))
            else:
                items.append(_term_of(source))
        return f"[{', '.join(items)}]" if isinstance(first.call.arguments[name], tuple) else items[0]

    def _gives(self, index: int, first: Observation, pairs: Sequence[tuple[Call, Step]]) -> str:
        step = pairs[0][1]
        if _gives_every_result(first, index):
            return "outputs"
        items = []
        for at in range(len(step.call.results)):
            source = FromStep(index, at if step.gives_list else None)
            if source in first.results:
                position = first.results.index(source)
                items.append(f"outputs[{position}]" if position else "output")
            else:
                items.append(self._value((index, at), [(call, each.call.results[at]) for call, each in pairs]))
        return f"[{', '.join(items)}]" if step.gives_list else "".join(items)

    def _value(self, slot: _Slot, cases: terms.Cases) -> str:
        if slot not in self.fitting:
            return terms.for_literal("", cases, is_size=True)
        shapes = [(call, value.shape if isinstance(value, TensorSpec) else None) for call, value in cases]
        return f"tensor({self.fitting[slot][0]}, {terms.for_shape(shapes)})"


def groups_of(seen: Sequence[Observation], listed: bool) -> list[Group]:
    """`listed` says that the operator returns a list. Members are bits, by position in `seen`."""
    kept = Group(0, [])
    by_outline: dict[Hashable, list[Group]] = {}
    for index, whole in enumerate(seen):
        if whole.steps is None or whole.call.written:
            continue
        if whole.is_kept:
            kept.members |= 1 << index
            continue
        each, repeated = _shortened(whole, listed)
        fitting = _candidates(each)
        alike = by_outline.setdefault((_outline(each), repeated, frozenset(fitting)), [])
        for group in alike:
            shared = {slot: [term for term in group.fitting[slot] if term in fitting[slot]] for slot in fitting}
            if all(shared.values()):
                group.members, group.fitting = group.members | 1 << index, shared
                group.seen.append(each)
                break
        else:
            alike.append(Group(1 << index, [each], repeated, fitting))
    return [group for group in (kept, *(each for alike in by_outline.values() for each in alike)) if group.members]


def _outline(seen: Observation) -> Hashable:
    def of(index: int, step: Step) -> Hashable:
        flowing = tuple(
            (name, sources)
            for name, sources in step.sources.items()
            if not _passed_on(seen.call, step.call.arguments[name], sources)
        )
        return step.call.operator, flowing, _gives_every_result(seen, index) or len(step.call.results)

    return tuple(of(index, step) for index, step in enumerate(seen.steps or ())), _returns(seen)


def _candidates(seen: Observation) -> dict[_Slot, list[str]]:
    found: dict[_Slot, list[str]] = {}
    call = seen.call
    for index, step in enumerate(seen.steps or ()):
        for name, value in step.call.arguments.items():
            sources = step.sources.get(name)
            if sources is None:  # another call may have a tensor here, and pass it on under the same name
                same = [each for each in terms.names_of(call) if call.arguments[each] == value]
                found[index, name] = [_LITERAL, *same]
            elif passed := _passed_on(call, value, sources):
                found[index, name] = [passed]
            else:
                found[index, name] = [_LITERAL]
                for at, (source, item) in enumerate(zip(sources, leaves(value), strict=True)):
                    if source is Nowhere.CONSTANT and isinstance(item, TensorSpec):
                        found[index, name, at] = terms.dtype_terms(call, item.dtype)
        for at, result in enumerate(() if _gives_every_result(seen, index) else step.call.results):
            if isinstance(result, TensorSpec) and FromStep(index, at if step.gives_list else None) not in seen.results:
                found[index, at] = terms.dtype_terms(call, result.dtype)
    return found


def _passed_on(call: Call, value: Value, sources: Sequence[Source]) -> str | None:
    """The argument of the lowered call that the value is as a whole."""
    first = next((each for each in sources if isinstance(each, FromArgument)), None)
    if first is None or not isinstance(value, tuple):
        return first.name if first and first.index is None else None
    whole = call.arguments[first.name]
    if not isinstance(whole, tuple):
        return None
    items = (FromArgument(first.name, at) if tensors(item) else Nowhere.CONSTANT for at, item in enumerate(whole))
    return first.name if tuple(items) == tuple(sources) else None


def _gives_every_result(seen: Observation, index: int) -> bool:
    step = (seen.steps or ())[index]
    is_all = all(each == FromStep(index, at) for at, each in enumerate(seen.results))
    return step.gives_list and is_all and len(step.call.results) == len(seen.results) > 0


def _returns(seen: Observation) -> str:
    for index in range(len(seen.steps or ())):
        if _gives_every_result(seen, index):
            return f"_{index}"
    items = [_term_of(source) for source in seen.results]
    return "" if not items else items[0] if len(items) == 1 else f"[{', '.join(items)}]"


def _term_of(source: Source) -> str:
    if isinstance(source, Nowhere):
        return "unknown" if source is Nowhere.CONSTANT else "None"
    whole = f"_{source.step}" if isinstance(source, FromStep) else source.name
    return whole if source.index is None else f"{whole}[{source.index}]"


def _computed(value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(map(_computed, value))
    return replace(value, constant=False, channels_last=False) if isinstance(value, TensorSpec) else value


def _shortened(seen: Observation, listed: bool) -> tuple[Observation, int | None]:
    """Without the repetition that depends on the sample's sizes, and with the step from which it repeats."""
    steps = seen.steps or ()
    made = [each for each in seen.results if isinstance(each, FromStep)]
    if listed and len(made) == len(seen.results) > 1 and len({each.step for each in made}) == len(made):
        needs = [_needed(steps, each.step) for each in made]
        shared = sorted(set.intersection(*needs))
        order = [*shared, *sorted(needs[0] - set(shared))]
        return _only(replace(seen, results=seen.results[:1]), order, order.index), len(shared)
    if len(steps) <= _MOST_STEPS:
        return seen, None
    # A loop unrolled over a sequence: its length says nothing, so each kind of call stands once.
    first: dict[Hashable, int] = {}
    for index, step in enumerate(steps):
        first.setdefault(_kind_of(step), index)
    order = list(first.values())
    return _only(seen, order, lambda index: order.index(first[_kind_of(steps[index])])), None


def _kind_of(step: Step) -> Hashable:
    results = step.call.results
    return step.call.operator, len(results), *(each.dtype for each in tensors(results)), Symbol in map(type, results)


def _needed(steps: Sequence[Step], last: int) -> set[int]:
    needed = {last}
    for index in reversed(range(last + 1)):
        if index in needed:
            read = (source for sources in steps[index].sources.values() for source in sources)
            needed |= {source.step for source in read if isinstance(source, FromStep)}
    return needed


def _only(seen: Observation, order: Sequence[int], position: Callable[[int], int]) -> Observation:
    def moved(sources: Sequence[Source]) -> tuple[Source, ...]:
        return tuple(
            replace(each, step=position(each.step)) if isinstance(each, FromStep) else each for each in sources
        )

    steps = [(seen.steps or ())[index] for index in order]
    kept = tuple(replace(step, sources={name: moved(each) for name, each in step.sources.items()}) for step in steps)
    return replace(seen, steps=kept, results=moved(seen.results))
