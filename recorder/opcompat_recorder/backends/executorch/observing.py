"""Takes each call of a decomposed program through ExecuTorch's later stages, apart from the others."""

import operator
from typing import Any

import torch
from executorch.exir.tensor import TensorSpec as PlannedTensor
from torch._dispatch.python import enable_python_dispatcher
from torch._subclasses import FakeTensorMode
from torch.export import ExportedProgram
from torch.fx import Node, map_arg
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Observed, has_settled_symbol
from opcompat_recorder.backends.executorch import edge, passes, whole
from opcompat_recorder.backends.executorch.delegation import Delegation
from opcompat_recorder.backends.executorch.kernels import Kernels
from opcompat_recorder.backends.executorch.probes import as_planned
from opcompat_recorder.backends.executorch.runtime import Runtime
from opcompat_recorder.calls import Call
from opcompat_recorder.conditions import holds
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.probing.memory import Memory
from opcompat_recorder.probing.probes import Probe, Values, gives_tensors

CONTROL_FLOW = ("higher_order.cond", "higher_order.map_impl", "higher_order.scan", "higher_order.while_loop")
STAGE_OF = {"not-core-aten": "edge", "edge-dtype": "verify", "no-out-variant": "emit", "no-kernel": "load"}
"""By kind of refusal. Any other comes from writing the call or running it."""
_BEFORE_DELEGATION = ("edge", "verify")


class LaterStages:
    def __init__(self, runtime: Runtime, delegation: Delegation) -> None:
        self._runtime, self._delegation = runtime, delegation
        self._kernels = Memory(Kernels(runtime).ask, edge.blames_dtypes)

    def observe(
        self, saved: ExportedProgram, core: ExportedProgram, inputs: tuple[Any, ...], preserving: bool
    ) -> Observed:
        """`preserving` says that the decomposition has left whole the operators that XNNPACK wants so."""
        values = Values(core, inputs)
        calls = [n for n in core.graph.nodes if n.op == "call_function" and n.target is not operator.getitem]
        portable = {node: edge.refusal_by_name(operators.name_of(node.target)) for node in calls}
        portable |= {
            n: whole.refusal(saved, inputs, self._runtime) for n in calls if operators.name_of(n.target) in CONTROL_FLOW
        }
        whole_ones = {
            n for n in calls if preserving and n.target in self._delegation.preserved and portable[n] == edge.NOT_CORE
        }
        probes = {node: Probe(node, values) for node in calls if gives_tensors(node)}
        answers = self._kernels.answers([probe for node, probe in probes.items() if not portable[node]])
        portable |= {probe.node: refusal for probe, refusal in answers.items()} | dict.fromkeys(whole_ones)
        stages = {node: STAGE_OF.get(why.kind, "run") if why else None for node, why in portable.items()}
        offered = [p for node, p in probes.items() if stages[node] not in _BEFORE_DELEGATION and _is_as_offered(p.call)]
        offered = [probe for probe in offered if not has_settled_symbol(probe.node)]
        delegated = {probe.node: refusal for probe, refusal in self._delegation.refusals(offered, core).items()}
        fates = {}
        for node in calls:
            call, stage = operators.call_at(node), stages[node]
            cast = passes.with_casts(call)
            layout = _gives_channels_last(probes[node]) if node in probes and stage != "edge" else None
            fate = {"edge": Observation(call, channels_last=layout)}
            if node in probes and probes[node] in answers and stage not in ("emit", "load"):
                fate |= {name: Observation(cast) for name in (("verify",) if stage == "verify" else ("verify", "run"))}
            fate |= {"delegate": Observation(cast, delegated[node])} if node in delegated else {}
            fates[node] = fate | ({stage: Observation(cast, portable[node])} if stage else {})
        return Observed(core.graph, fates)


def _is_as_offered(call: Call) -> bool:
    """The partitioner meets a call only after its operands are cast, and its memory format made an order."""
    if holds("memory_format == 'channels_last' or memory_format != None and channels_last(self)", call):
        return False
    cast = "mixed(dtypes([inputs, output])) or kind(other) == 'symbolic' or kind(self) == 'symbolic'"
    return call.operator not in passes.promoted() or not holds(cast, call)


def _gives_channels_last(probe: Probe) -> bool | None:
    """As the edge passes find it, where a view is a copy. None if no layout is given or asked for."""
    if not (probe.call.has_channels_last or probe.call.arguments.get("memory_format")) or not probe.has_values():
        return None
    mode = FakeTensorMode(allow_non_fake_inputs=True)

    def fake(node: Node) -> Any:
        value = probe.values.of(node)
        return mode.from_tensor(as_planned(value, node), static_shapes=True) if torch.is_tensor(value) else value

    args, kwargs = map_arg((probe.node.args, probe.node.kwargs), fake)
    try:
        with mode, enable_python_dispatcher():
            result = pytree.tree_leaves(edge.functional(probe.node.target)(*args, **kwargs))[0]
        order = list(PlannedTensor.from_tensor(result).dim_order)
    except Exception:  # the kernel's own probe reports what is wrong with such a call
        return None
    return len(order) > 3 and order[-1] == 1
