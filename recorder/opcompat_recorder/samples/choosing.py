"""Orders an operator's candidates so that each adds as much as possible that the earlier ones lack."""

from collections.abc import Hashable, Iterator, Sequence

from opcompat_recorder.calls import Call, TensorSpec, Value, leaves, tensors
from opcompat_recorder.samples.harvest import Candidate

Trait = tuple[int, Hashable]
"""How likely a difference in it is to change a lowering, and the trait itself."""

_MAJOR, _MINOR = 10, 1
_MOST_IN_SURVEY = 9
_MOST_IN_DETAIL = 20


def plainest(candidates: Sequence[Candidate]) -> Candidate:
    """The candidate most like a call in a real model: float32, and several sizes above one."""

    def oddness(candidate: Candidate) -> tuple[bool, bool, bool, bool, int]:
        found = tensors(tuple(candidate.call.arguments.values()))
        sizes = found[0].sizes if found else (2, 2)
        odd_dtype = bool(found) and found[0].dtype != "float32"
        has_scalars = any(not tensor.shape for tensor in found)
        return not candidate.ours, odd_dtype, len(sizes) < 2, has_scalars or 1 in sizes, len(candidate.arguments)

    return min(candidates, key=oddness)


def most_varied(candidates: Sequence[Candidate], most: int) -> list[Candidate]:
    """A first cut by arguments alone, as finding a candidate's path takes time."""
    ordered = [each for each, _ in _by_novelty(candidates, [frozenset()] * len(candidates))]
    return ordered[:most] + [each for each in ordered[most:] if each.ours]


def split(candidates: Sequence[Candidate], paths: Sequence[frozenset[str]]) -> tuple[list[Candidate], list[Candidate]]:
    """The candidates for the survey, plainest first, and those for the detail round."""
    survey: list[Candidate] = []
    detail: list[Candidate] = []
    for candidate, novelty in _by_novelty(candidates, paths):
        if len(survey) < 2 or (novelty >= _MAJOR and len(survey) < _MOST_IN_SURVEY):
            survey.append(candidate)
        elif candidate.ours or len(detail) < _MOST_IN_DETAIL:
            detail.append(candidate)
    return survey, detail


def _by_novelty(candidates: Sequence[Candidate], paths: Sequence[frozenset[str]]) -> Iterator[tuple[Candidate, int]]:
    left = {
        index: {*_traits(candidate.call), *((3 * _MAJOR, name) for name in path)}
        for index, (candidate, path) in enumerate(zip(candidates, paths, strict=True))
    }
    first = plainest(candidates)
    index = next(index for index, each in enumerate(candidates) if each is first)
    while left:
        new = left.pop(index)
        yield candidates[index], max((weight for weight, _ in new), default=0)
        left = {other: traits - new for other, traits in left.items()}
        index = max(left, key=lambda each: (sum(weight for weight, _ in left[each]), candidates[each].ours), default=0)


def _traits(call: Call) -> Iterator[Trait]:
    for name, value in call.arguments.items():
        yield _MAJOR, (name, type(value).__name__)
        for weight, trait in _traits_of(value):
            yield weight, (name, trait)
    found = tensors(tuple(call.arguments.values()))
    yield _MINOR, len({tensor.shape for tensor in found}) > 1
    if found and (results := tensors(call.results)):
        pairs = zip(reversed(found[0].sizes), reversed(results[0].sizes), strict=False)
        even = all(isinstance(a, int) and isinstance(b, int) and b and a % b == 0 for a, b in pairs)
        yield _MAJOR if "output_size" in call.arguments else _MINOR, ("even", even)


def _traits_of(value: Value) -> Iterator[Trait]:
    if isinstance(value, tuple):
        yield _MINOR, ("length", len(value))
    for leaf in leaves(value):
        if isinstance(leaf, TensorSpec):
            yield _MINOR, ("rank", len(leaf.sizes))
            yield _MINOR, ("one", 1 in leaf.sizes)
            yield _MAJOR if leaf.dtype == "bool" or 0 in leaf.sizes else _MINOR, (leaf.dtype, 0 in leaf.sizes)
        elif isinstance(leaf, int | float) and not isinstance(leaf, bool):
            yield _MINOR, ("number", leaf if leaf in (-1, 0, 1, 2) else leaf > 0)
        else:
            yield _MAJOR, repr(leaf)
