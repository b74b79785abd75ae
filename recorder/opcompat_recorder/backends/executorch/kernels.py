"""Whether the edge dialect takes a call's dtypes, and whether the runtime's kernel then runs it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from executorch.exir import schema
from executorch.exir._serialize import _program
from executorch.exir.verification.arg_validator import EdgeOpArgValidator
from torch._dispatch.python import enable_python_dispatcher
from torch._export.utils import _detect_fake_mode_from_gm
from torch.fx import GraphModule, Node

from opcompat_recorder.backends.executorch import edge
from opcompat_recorder.backends.executorch.probes import ProbeProgram
from opcompat_recorder.backends.executorch.runtime import Runtime
from opcompat_recorder.probing.memory import in_halves
from opcompat_recorder.probing.probes import Probe
from opcompat_recorder.stages import Refusal

_LISTS = (schema.IntList, schema.TensorList, schema.OptionalTensorList)


class Kernels:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def ask(self, probes: Sequence[Probe]) -> list[Refusal | None]:
        try:
            program = ProbeProgram(probes)
            lowered = program.to_edge()
            module = lowered.exported_program().graph_module
            owners = program.owners_in(module.graph)
            mistyped = {owners[node] for node in _mistyped(module)}
            emitted = lowered.to_executorch().executorch_program
        except Exception as error:
            return [edge.refusal_for(error)] if len(probes) == 1 else in_halves(self.ask, probes)
        plan = emitted.execution_plan[0]
        given = dict(zip(plan.inputs, program.inputs, strict=True))
        methods, inputs = {}, {}
        for owner in sorted(set(program.owners) - mistyped):
            outputs = [value for value, of in zip(plan.outputs, program.owners, strict=True) if of == owner]
            methods[owner], read = _method(plan, str(owner), outputs)
            inputs[owner] = [given[value] for value in read]
        written = _written(replace(emitted, execution_plan=list(methods.values())))
        found = {
            owner: edge.refusal_at_run(self._runtime.complaint(written, inputs[owner], str(owner))) for owner in methods
        }
        return [edge.EDGE_DTYPE if owner in mistyped else found.get(owner) for owner in range(len(probes))]


def _mistyped(module: GraphModule) -> list[Node]:
    found = []

    class Validator(EdgeOpArgValidator):
        def run_node(self, node: Node) -> Any:
            result = super().run_node(node)
            if self.violating_ops:  # it keeps one node for each operator
                found.append(node)
                self.violating_ops.clear()
            return result

    with enable_python_dispatcher(), _detect_fake_mode_from_gm(module):
        Validator(module).run(*(node.meta["val"] for node in module.graph.find_nodes(op="placeholder")))
    return found


def _method(plan: Any, name: str, outputs: list[int]) -> tuple[Any, list[int]]:
    """The part of a method that computes these outputs, as a method of its own, and the inputs that it reads."""

    def within(value: int) -> list[int]:
        held = plan.values[value].val
        return [value, *(item for item in held.items if item >= 0)] if isinstance(held, _LISTS) else [value]

    needed = set(outputs)
    calls: list[schema.KernelCall] = []
    for instruction in reversed(plan.chains[0].instructions):
        call = instruction.instr_args
        if isinstance(call, schema.KernelCall) and needed.intersection(within(call.args[-1])):
            calls.insert(0, call)
            needed.update(value for argument in call.args for value in within(argument))
    moved = {-1: -1} | {old: new for new, old in enumerate(sorted(needed))}
    values = [plan.values[old].val for old in sorted(needed)]
    values = [
        replace(each, items=[moved[i] for i in each.items]) if isinstance(each, _LISTS) else each for each in values
    ]
    steps = [schema.Instruction(schema.KernelCall(n, [moved[i] for i in call.args])) for n, call in enumerate(calls)]
    read = [value for value in plan.inputs if value in needed]
    ends = {"inputs": [moved[value] for value in read], "outputs": [moved[value] for value in outputs]}
    method = replace(
        plan,
        name=name,
        container_meta_type=schema.ContainerMetadata("", ""),
        values=[schema.EValue(each) for each in values],
        chains=[replace(plan.chains[0], instructions=steps, **ends)],
        operators=[plan.operators[call.op_index] for call in calls],
        **ends,
    )
    return method, read


def _written(program: Any) -> bytes:
    whole = _program.PTEFile(program) if hasattr(_program, "PTEFile") else program
    return bytes(_program.serialize_pte_binary(whole))
