"""ExecuTorch with the XNNPACK delegate. What XNNPACK leaves falls back to the stock runtime's kernels."""

from collections.abc import Mapping

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.backends.executorch import patterns
from opcompat_recorder.backends.executorch.delegation import Partitioner
from opcompat_recorder.backends.executorch.portable import WORDING, Portable
from opcompat_recorder.stages import Json


class Xnnpack(Portable):
    """Its lines are a variant in ExecuTorch's files."""

    name = "executorch-xnnpack"
    preserves = True
    shares_later_stages = True
    traces = frozenset({"aten.addmm.default"})

    def variants(self) -> Mapping[str, Backend]:
        return {}

    def differs_from(self, base: Backend) -> frozenset[str]:
        return frozenset(map(operators.name_of, self._whole))

    def profiles(self) -> list[Json]:
        shared = self.described_stages([Partitioner().delegation_spec.backend_id])
        partition = {
            "partitioner": "global",
            "minBlockSize": 1,
            "engines": "lowered_module_",
            "fallbacks": "portable_",
        }
        delegate = self._base.described(
            self._stages["delegate"],
            converts=True,
            partition=partition,
            ignores="len(dtypes(outputs)) == 0",  # arithmetic on sizes is no reason to say that a program falls back
            patterns=patterns.recorded(self._runtime),
        )
        decompose, *later = (each | {"variant": "xnnpack"} for each in shared.values())
        # What was left whole for XNNPACK, and is not taken after all, is decomposed like the rest.
        again = {
            "name": "decompose-rest",
            "rules": decompose["rules"],
            "blocksOn": decompose["blocksOn"],
            "only": sorted(self.differs_from(self._base)),
            "sparesFor": "delegate",
            "patterns": patterns.of_layers_left(self._runtime),
            "checks": patterns.checks(self._runtime),
        }
        stages = [decompose, again, *later[:2], delegate | {"variant": "xnnpack"}, *later[2:]]
        wording = WORDING | {"predicates": WORDING["predicates"] | {"no-converter": "is not delegated to XNNPACK"}}
        return [self.profile("ExecuTorch with XNNPACK", stages, fallsBackTo="portable kernels", **wording)]
