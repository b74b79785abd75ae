"""Watches a lowering from the inside: the decompositions that lead to each operator, and the calls that raise."""

import contextlib
import traceback
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from unittest import mock

import torch
from torch.fx import Graph, Interpreter, Node
from torch.fx.experimental import proxy_tensor
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.observing.batch import Batch


class Trace:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._owners: dict[Graph, dict[Node, int]] = {}
        self._running: list[Node] = []
        self._decomposing: list[str] = []
        self.paths: dict[int, dict[str, tuple[str, ...]]] = defaultdict(dict)
        """For each sample and each operator met, the decompositions that were under way."""
        self.raised: set[int] = set()

    @contextlib.contextmanager
    def watching(self, carry_on: bool) -> Iterator[None]:
        """With `carry_on`, a call that raises gives an empty tensor, so that the other samples are still lowered."""
        run_node, decompose = Interpreter.run_node, proxy_tensor.maybe_handle_decomp

        def watched_node(interpreter: Interpreter, node: Node) -> Any:
            self._running.append(node)
            try:
                return run_node(interpreter, node)
            except Exception:
                owner = self._owner_of(node) if len(self._running) == 1 else None
                if not carry_on or owner is None or "val" not in node.meta:
                    raise
                self.raised.add(owner)
                return pytree.tree_map(_dummy, node.meta["val"])
            finally:
                self._running.pop()

        def watched_decomposition(mode: Any, overload: Any, args: Any, kwargs: Any) -> Any:
            name = operators.name_of(overload)
            if self._running and (owner := self._owner_of(self._running[0])) is not None:
                self.paths[owner].setdefault(name, tuple(self._decomposing))
            self._decomposing.append(name)
            try:
                return decompose(mode, overload, args, kwargs)
            finally:
                self._decomposing.pop()

        with (
            mock.patch.object(Interpreter, "run_node", watched_node),
            mock.patch.object(proxy_tensor, "maybe_handle_decomp", watched_decomposition),
        ):
            yield

    def suspect_of(self, error: BaseException) -> int | None:
        """The sample whose node the raising code had in hand."""
        chain = [error]
        while chain[-1].__cause__ is not None:
            chain.append(chain[-1].__cause__)
        frames = [frame for each in chain for frame, _ in traceback.walk_tb(each.__traceback__)]
        held = (frame.f_locals.get(name) for frame in reversed(frames) for name in ("node", "n", "fx_node"))
        owners = (self._batch.owners_in(node.graph).get(node) for node in held if isinstance(node, Node))
        return next((owner for owner in owners if owner is not None), None)

    def _owner_of(self, node: Node) -> int | None:
        if node.graph not in self._owners:
            self._owners[node.graph] = self._batch.owners_in(node.graph)
        return self._owners[node.graph].get(node)


def _dummy(value: Any) -> Any:
    if not isinstance(value, torch.Tensor):
        return 2 if isinstance(value, torch.SymInt) else value
    return torch.zeros([size if isinstance(size, int) else 2 for size in value.shape], dtype=value.dtype)
