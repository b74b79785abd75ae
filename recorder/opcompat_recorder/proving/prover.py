"""Takes recipes through one backend in batches, and records those that pass."""

import functools
import importlib
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from typing import Any

import torch

from opcompat_recorder.differential.forking import Send, forked, freeze_heap
from opcompat_recorder.proving import bundle, running, sources
from opcompat_recorder.proving.backends import BACKENDS
from opcompat_recorder.proving.cases import Recipe
from opcompat_recorder.proving.running import Claim
from opcompat_recorder.proving.steps import Steps

_CALLS_AT_ONCE = 150
_WHOLE_PROGRAM = "program"
_MOST_SECONDS = 3600


class Prover:
    """A runtime may abort, so the work goes on in a child process. After a crash, a new one skips what caused it."""

    def __init__(self, backend: str) -> None:
        self._backend = backend
        self._lower, packages = BACKENDS[backend]
        self._versions = ", ".join(f"{name} {version(name)}" for name in ("torch", *packages))
        self._sources = sources.read()
        self._crashes: set[str] = set()
        self._send: Send = lambda _: None

    def prove(self, recipes: Sequence[Recipe]) -> None:
        self._warm_up()
        while left := [each for each in recipes if each.name not in bundle.read(self._file)]:
            ended = forked(functools.partial(self._work, left), _MOST_SECONDS)
            if ended.status > 0 or (ended.status < 0 and ended.message in self._crashes):
                raise RuntimeError(ended.log[-2000:])
            self._crashes.add(ended.message)

    @property
    def _file(self) -> str:
        return f"proofs/{self._backend}.json"

    def _warm_up(self) -> None:
        """Does once what each child would do again. A runtime is not started, as a fork would lose its threads."""
        program = torch.export.export(torch.nn.Linear(2, 2), (torch.ones(1, 2),)).run_decompositions({})
        if self._backend == "onnxruntime":
            torch.onnx.export(program, verbose=False)
        elif self._backend.startswith("executorch"):
            importlib.import_module("executorch.exir").to_edge_transform_and_lower(program).to_executorch()
        freeze_heap()

    def _work(self, recipes: Sequence[Recipe], send: Send) -> None:
        self._send = send
        for recipe in (each for each in recipes if each.edits_program):
            error = self._attempt(recipe.name, functools.partial(running.prove_edit, recipe, self._lower))
            self._record(recipe, {_WHOLE_PROGRAM: error or []})
        claims = {each: running.claims_of(each) for each in recipes if not each.edits_program}
        outcomes: dict[Recipe, dict[str, Steps | str]] = {each: {} for each in claims}
        for batch in [[], *_batches([claim for each in claims.values() for claim in each])]:
            for claim, outcome in zip(batch, self._outcomes(batch), strict=True):
                outcomes[claim.recipe][claim.key] = outcome
            for recipe in [each for each in outcomes if len(outcomes[each]) == len(claims[each])]:
                self._record(recipe, outcomes.pop(recipe))

    def _outcomes(self, claims: Sequence[Claim]) -> list[Steps | str]:
        name = " ".join(f"{claim.recipe.name}: {claim.key}" for claim in claims)
        found = self._attempt(name, functools.partial(running.prove, claims, self._lower)) if claims else []
        if not isinstance(found, str):
            return found
        middle = len(claims) // 2
        return self._outcomes(claims[:middle]) + self._outcomes(claims[middle:]) if middle else [found]

    def _attempt(self, name: str, code: Callable[[], Any]) -> Any:
        """The code's result, or the text of its error."""
        if name in self._crashes:
            return "the process crashed"
        self._send(name)
        try:
            return code()
        except Exception as error:
            cause: BaseException = error
            while cause.__cause__:
                cause = cause.__cause__
            return "".join(traceback.format_exception_only(cause))

    def _record(self, recipe: Recipe, outcomes: dict[str, Steps | str]) -> None:
        digest = sources.digest(recipe.name, self._sources, recipe.declared.when)
        proven = {key: each for key, each in outcomes.items() if not isinstance(each, str)}
        failed = {key: _on_one_line(each) for key, each in outcomes.items() if isinstance(each, str)}
        if proven and recipe.declared.operators:
            known = bundle.read("steps.json").get(recipe.name, {}).get("cases", {})
            bundle.put("steps.json", recipe.name, {"digest": digest, "cases": proven | known})
        proof = {"digest": digest, "recordedWith": self._versions, "cases": sorted(proven), "failed": failed}
        bundle.put(self._file, recipe.name, proof)


def _on_one_line(error: str) -> str:
    """Without the folders of the machine that ran it."""
    return re.sub(r"(?<![\w.])(/[\w.+-]+)+/", "", " ".join(error.split()))[:200]


def _batches(claims: Sequence[Claim]) -> Iterator[list[Claim]]:
    """Each lowering has a fixed cost, and a failure means trying the halves again, so neither extreme is fast."""
    batch: list[Claim] = []
    for claim in claims:
        if batch and sum(each.calls for each in batch) + claim.calls > _CALLS_AT_ONCE:
            yield batch
            batch = []
        batch.append(claim)
    yield batch
