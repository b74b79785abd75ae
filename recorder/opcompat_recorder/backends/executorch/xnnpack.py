"""ExecuTorch with the XNNPACK delegate. What XNNPACK leaves falls back to the stock runtime's kernels."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any
from unittest import mock

from executorch.exir import to_edge_transform_and_lower
from executorch.exir.program import _program
from torch.export import ExportedProgram

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import NO_CONVERTER, Converter, Lowered
from opcompat_recorder.backends.executorch import patterns, stages, whole
from opcompat_recorder.backends.executorch.delegation import Partitioner
from opcompat_recorder.backends.executorch.portable import Portable


class _DecomposedError(Exception):
    """Leaves the real lowering once it has decomposed the program."""


class Xnnpack(Portable):
    name = "executorch-xnnpack"

    def header(self) -> dict[str, Any]:
        header = super().header()
        return header | {
            "title": "ExecuTorch with XNNPACK",
            "unsupported": "fallsBack",
            "fallsBackTo": "portable kernels",
            "noConverter": "is not delegated to XNNPACK",
            "partitioner": "global",
            "minBlockSize": 1,
            "runtime": header["runtime"] | {"delegates": [Partitioner().delegation_spec.backend_id]},
        }

    def facts_of(self, operator: str) -> dict[str, Any]:
        return super().facts_of(operator) | patterns.facts_of(operator, self._runtime)

    @cached_property
    def _delegated(self) -> dict[str, Converter]:
        def converter(name: str, portable: Converter) -> Converter:
            if self._delegation.config_for(name) or _is_bookkeeping(name, portable):
                return Converter()
            return Converter(stopped=portable.stopped or NO_CONVERTER)

        return {name: converter(name, each) for name, each in super().converters().items()}

    def converters(self) -> Mapping[str, Converter]:
        return self._delegated

    def converter_is_certain(self, operator: str) -> bool:
        return super().converter_is_certain(operator) and not self._delegation.config_for(operator)

    def companion_of(self) -> tuple[str, frozenset[str]]:
        return f"{Portable.name}@{self.version}", frozenset(map(operators.name_of, self._delegation.preserved))

    def lower(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        return whole.lower(program, inputs, self._runtime, delegated=True)

    def lower_samples(self, program: ExportedProgram, inputs: tuple[Any, ...]) -> Lowered:
        lowered = super().lower_samples(program, inputs)
        return Lowered(lowered.graph, lowered.companion)

    def _decompose(self, program: ExportedProgram) -> ExportedProgram:
        def leave(_: object, decomposed: ExportedProgram, **options: Any) -> None:
            raise _DecomposedError(decomposed)

        try:
            with mock.patch.object(_program, "_generate_edge_program", leave):
                to_edge_transform_and_lower(program, partitioner=[Partitioner()])
        except _DecomposedError as left:
            return left.args[0]
        raise SystemExit("This ExecuTorch no longer makes its edge programs in _generate_edge_program")


def _is_bookkeeping(name: str, portable: Converter) -> bool:
    """Arithmetic on sizes and assertions are no reason to say that a program falls back."""
    is_about_numbers = name in stages.ARITHMETIC or name.startswith(("aten.sym_", "aten._local_scalar", "operator."))
    return portable.stopped is None and (is_about_numbers or name in stages.ASSERTIONS)
