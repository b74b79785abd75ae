"""Makes buffers of the tensors that were saved as constants, so that the program may change them."""

from typing import Any

import torch
from torch import Tensor
from torch.export import ExportedProgram

from recipes import edits_program, exact

PRICE = exact("The backend then treats them like any buffer that is updated, which its warnings describe.")


class _Cache(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cache, self.scale = torch.zeros(2, 4), torch.arange(4.0)

    def forward(self, x: Tensor) -> Tensor:
        self.cache.index_copy_(0, torch.arange(2), x)
        return self.cache * self.scale


@edits_program(solves="mutated-constant", examples=lambda draw: [(_Cache(), draw(2, 4))])
def constants_as_buffers(program: ExportedProgram) -> None:
    kinds = torch.export.graph_signature.InputKind
    first: dict[Any, Any] = {}
    for node, spec in zip(program.graph.find_nodes(op="placeholder"), program.graph_signature.input_specs, strict=True):
        if spec.kind not in (kinds.BUFFER, kinds.CONSTANT_TENSOR):
            continue
        value = program.state_dict.get(spec.target, program.constants.get(spec.target))
        twin = first.setdefault((value.data_ptr() or id(value), value.dtype, value.shape, value.stride()), node)
        if spec.kind == kinds.CONSTANT_TENSOR:
            spec.kind, spec.persistent = kinds.BUFFER, False
            if twin is not node:  # as when a cache object holds a buffer; tracing refuses two names for one tensor
                node.replace_all_uses_with(twin)
                program.constants[spec.target] = value.clone()
