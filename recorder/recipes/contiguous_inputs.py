"""Makes channels-last weights contiguous, and copies each channels-last input into the usual order."""

import torch
from torch import Tensor
from torch.export import ExportedProgram

from opcompat_recorder.proving.drawing import Draw
from recipes import edits_program, exact
from recipes._examples import Calls

PRICE = exact("Each such input is copied on every run. Exporting without channels_last avoids that.")


def _examples(draw: Draw) -> Calls:
    nn = torch.nn
    layers = nn.Sequential(
        nn.Conv2d(3, 4, 2),
        nn.Conv2d(4, 4, 2, groups=4),
        nn.Conv2d(4, 4, 1),
        nn.BatchNorm2d(4),
        nn.Softmax(1),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
    )
    return [
        (layers.eval().to(memory_format=torch.channels_last), draw(2, 3, 5, 5).to(memory_format=torch.channels_last))
    ]


@edits_program(solves="kernel-refuses", examples=_examples)
def contiguous_inputs(program: ExportedProgram) -> None:
    graph, aten = program.graph, torch.ops.aten
    inputs = graph.find_nodes(op="placeholder")
    for node, spec in zip(inputs, program.graph_signature.input_specs, strict=True):
        value = node.meta.get("val")
        if not isinstance(value, Tensor) or value.dim() not in (4, 5):
            continue
        # A depthwise or 1 x 1 weight counts as contiguous in either layout, and its strides still decide the result's.
        if value.is_contiguous() and value.stride(1) >= value.stride(2):
            continue
        if isinstance(program.state_dict.get(spec.target), torch.nn.Parameter):
            weight = program.state_dict[spec.target]
            program.state_dict[spec.target] = torch.nn.Parameter(
                weight.detach().clone(memory_format=torch.contiguous_format), weight.requires_grad
            )
            node.meta["val"] = value.clone(memory_format=torch.contiguous_format)
            continue
        with graph.inserting_after(inputs[-1]):
            ordered = graph.call_function(aten.clone.default, (node,), {"memory_format": torch.contiguous_format})
        ordered.meta["val"] = value
        for user in [each for each in node.users if each is not ordered and each.op != "output"]:
            user.replace_input_with(node, ordered)
    for node in graph.find_nodes(op="call_function", target=aten.view.default):
        node.target = aten.reshape.default  # a view may have relied on the former strides
