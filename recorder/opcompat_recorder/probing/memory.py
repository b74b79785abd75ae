"""Spares a backend the questions whose answers follow from earlier ones.

Thousands of saved operators end in some two hundred kernels. A kernel checks dtypes apart from shapes and literals, so
a call passes unasked if its dtypes have passed in one call and the rest of it in another.
"""

import functools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import torch

from opcompat_recorder import operators
from opcompat_recorder.calls import Call, TensorSpec, Value, leaves, tensors
from opcompat_recorder.probing.probes import Probe, apart_from_the_batch
from opcompat_recorder.stages import Refusal

Ask = Callable[[Sequence[Probe]], list[Refusal | None]]

_MOST_AT_ONCE = 40
_POSITIONS = ("dim", "dims", "dim0", "dim1", "dim2", "axis", "dimension")
_EXTENTS = ("size", "shape", "start", "end", "index", "split_sizes", "split_size", "repeats", "length")


class _Keys(NamedTuple):
    dtypes: Hashable
    rest: Hashable
    whole: Hashable
    """What the calls have in common that one refusal stands for, unless it is about dtypes."""


class Memory:
    def __init__(
        self, ask: Ask, blames_dtypes: Callable[[Refusal], bool], is_compiler: bool = False, fails_by_size: bool = False
    ) -> None:
        """Unlike a kernel, a compiler asks which arguments are weights, and is more particular about dimensions.

        If it fails by size, the refusal of one call says nothing of a like one with other sizes."""
        self._fails_by_size = fails_by_size
        self._ask, self._blames_dtypes, self._is_compiler = ask, blames_dtypes, is_compiler
        self._refused: dict[Hashable, Refusal] = {}
        self._passed: set[Hashable] = set()

    def answers(self, probes: Sequence[Probe]) -> dict[Probe, Refusal | None]:
        keys = {each: self._keys_of(each.call) for each in probes}
        while novel := self._novel(keys):
            with apart_from_the_batch():
                refusals = self._ask(novel)
            for probe, refusal in zip(novel, refusals, strict=True):
                self._note(keys[probe], refusal)
        return {probe: self._refusal(key) for probe, key in keys.items()}

    def _keys_of(self, call: Call) -> _Keys:
        dtypes, rest = _dtypes(call), _all_but_dtypes(call, self._is_compiler)
        return _Keys(dtypes, rest, repr(call) if self._fails_by_size else (dtypes, rest))

    def _novel(self, keys: dict[Probe, _Keys]) -> list[Probe]:
        """The probes to ask about, if all of them pass. What a refusal leaves open is asked in the next turn."""
        hoped: set[Hashable] = set()
        novel = []
        for probe, key in keys.items():
            parts = (key.dtypes, key.rest)
            is_open = not self._refusal(key) and not all(part in self._passed or part in hoped for part in parts)
            if is_open and probe.has_values():
                hoped.update(parts)
                novel.append(probe)
        return novel[:_MOST_AT_ONCE]

    def _note(self, key: _Keys, refusal: Refusal | None) -> None:
        if refusal is None:
            self._passed |= {key.dtypes, key.rest}
            return
        is_for_dtypes = key.dtypes not in self._passed and self._blames_dtypes(refusal)
        self._refused[key.dtypes if is_for_dtypes else key.whole] = refusal

    def _refusal(self, key: _Keys) -> Refusal | None:
        return self._refused.get(key.dtypes) or self._refused.get(key.whole)


def in_halves(ask: Ask, probes: Sequence[Probe]) -> list[Refusal | None]:
    """For finding the probe that spoils a program."""
    middle = len(probes) // 2
    return ask(probes[:middle]) + ask(probes[middle:])


def _dtypes(call: Call) -> Hashable:
    def of(value: Value) -> Hashable:
        if isinstance(value, tuple):
            return frozenset(each.dtype for each in tensors(value))
        return value.dtype if isinstance(value, TensorSpec) else type(value).__name__

    operands = _operands(call.operator)
    return call.operator, "dtypes", *(of(v) for name, v in call.arguments.items() if name in operands), of(call.results)


@functools.cache
def _operands(operator: str) -> frozenset[str]:
    overload = operators.find(operator)
    kinds = {each.name: str(each.type) for each in overload._schema.arguments} if overload else {}
    return frozenset(name for name, kind in kinds.items() if "Tensor" in kind or "number" in kind)


def _all_but_dtypes(call: Call, is_compiler: bool) -> Hashable:
    found = tensors(tuple(call.arguments.values()))
    overload = operators.find(call.operator)
    is_pointwise = overload is not None and torch.Tag.pointwise in overload.tags

    def of(name: str, value: Value) -> Hashable:
        if isinstance(value, tuple) and not tensors(value):
            return () if name in _EXTENTS else (len(value), frozenset(of(name, leaf) for leaf in leaves(value)))
        if isinstance(value, tuple):
            kinds = [
                each and (of(name, each), each.dtype == "bool") for each in value if isinstance(each, TensorSpec | None)
            ]
            return tuple(kinds) if name == "indices" else (min(len(value), 6), frozenset(kinds))
        if isinstance(value, TensorSpec):
            rank = min(len(value.sizes), 1) if is_pointwise and not call.has_channels_last else len(value.sizes)
            return rank, 0 in value.sizes, is_compiler and value.constant, value.channels_last
        if isinstance(value, int | float) and not isinstance(value, bool):
            if not math.isfinite(value):  # ExecuTorch 1.0 cannot write a NaN
                return str(value)
            if name in _POSITIONS:
                from_end = value - len(found[0].sizes) if found and value >= 0 else value
                return value < 0, max(from_end, -3) if is_compiler else from_end == -1
            return value < 0 if name in _EXTENTS else value if value in (0, 1, 2) else "+" if value > 0 else "-"
        return (
            value
            if isinstance(value, bool | None) or (isinstance(value, str) and name != "dtype")
            else type(value).__name__
        )

    sizes_differ = is_pointwise and len({len(each.sizes) for each in found}) > 1
    used = call.used if len(call.results) <= 3 else None
    # A slice that takes everything is dropped, and a 1 by 1 kernel or one channel is channels-last only in name.
    layouts = [
        (
            each.sizes[2:] == (1, 1),
            each.sizes[1] == 1,
            [each.sizes] == [result.sizes for result in tensors(call.results)],
        )
        for each in found
        if each.channels_last
    ]
    return call.operator, used, sizes_differ, *layouts, *(of(name, value) for name, value in call.arguments.items())
