"""The profile of Core ML."""

from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from typing import Any

import torch
import torchvision
from coremltools.converters.mil.frontend.torch.torch_op_registry import _TORCH_OPS_REGISTRY
from coremltools.converters.mil.frontend.torch.utils import sanitize_op_kind
from torch.export import ExportedProgram

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import release
from opcompat_recorder.backends.converters import boundary, combinations, structure
from opcompat_recorder.backends.converters.combinations import Combination, call
from opcompat_recorder.backends.converters.converter import Converter, functionalized
from opcompat_recorder.backends.converters.coreml import widening
from opcompat_recorder.backends.converters.coreml.toolchain import NEWEST, OLDER, CoreMlToolchain
from opcompat_recorder.stages import Json, refused_when
from opcompat_recorder.whole_programs import Program

_WORDING = {
    "feedsByName": True,
    "customOperators": "Register a translation for it with the register_torch_op decorator of coremltools.",
}
_STATE = "Core ML keeps it as a state, in float16. The state starts from zeros, not from the exported values."
_STATE_ADVICE = "If its first values matter, write them into the MLState before the first prediction."
_STAYS_INTEGER = "Core ML fills a float tensor with integers if the value is written as one. Write 1.0 for 1."
_FUSES_THE_STACK = "A pass of coremltools fails on boxes that come straight from torch.stack. Join them with torch.cat."
_NEEDS_PADDING = "Core ML takes an output_padding only together with some padding."
_NEEDS_SIZES = "Core ML needs static sizes for this adaptive pooling, even in the batch."
_RANKS = range(4, 9)
_VIEWS = ("aten.view.default", "aten._unsafe_view.default")
_SCALAR_STATE = {
    "name": "saved-calls",
    "operators": {"refused": ["aten.copy_"]},
    "when": "rank(self) == 0",
    "reason": "Core ML cannot copy a number into a buffer of no dimensions, as Hugging Face's static cache does.",
    "advice": "Give that buffer the shape [1], or pass the number as an input.",
}


def _suppress(x: torch.Tensor) -> Any:
    return torchvision.ops.nms(torch.stack([each.cos() for each in x.unbind(1)], 1), x[:, 0], 0.5)


_STACKED_BOXES = Combination(
    call(["torchvision.nms.default"], dets=call(["aten.stack.default"], "dim in [1, -1]")), _suppress, (6, 4)
)


class _Position(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.position = torch.nn.Buffer(torch.zeros(()))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x * self.position.copy_(x[0, 0])


class CoreMl(Converter):
    name = "coreml"
    title = "Core ML"
    package = "coremltools"
    version = release(version("coremltools"))
    optional_stages = OLDER

    def __init__(self) -> None:
        super().__init__(CoreMlToolchain())
        ranks = self.toolchain.stops_of([partial(_of_rank, rank) for rank in _RANKS])
        most = self._most_dimensions = max(rank for rank, stop in zip(_RANKS, ranks, strict=True) if not stop)
        limits = [refused_when(f"max(ranks([inputs, outputs])) > {most}", f"Core ML has at most {most} dimensions")]
        if self.toolchain.stops_of([_in_bfloat16])[0]:
            limits.append(refused_when("'bfloat16' in dtypes([inputs, outputs])", "Core ML has no bfloat16"))
        self.general_limits = limits

    def settings(self) -> dict[str, Json]:
        convert: Json = {
            "keepsSideEffects": True,
            "patterns": [
                *combinations.taken(self.toolchain, _shuffles(self._most_dimensions)),
                *combinations.refused(self.toolchain, _filled_parts(), _STAYS_INTEGER)["convert"],
                *combinations.refused(self.toolchain, [_STACKED_BOXES], _FUSES_THE_STACK)["convert"],
                *combinations.refused(self.toolchain, _unpadded_transposes(), _NEEDS_PADDING)["convert"],
                *combinations.refused(self.toolchain, _adaptive_pools(), _NEEDS_SIZES)["convert"],
            ],
            "checks": [boundary.lost_state(_STATE, _STATE_ADVICE), widening.check(self.toolchain)],
        }
        if self.toolchain.stops_of([lambda: torch.export.export(_Position(), (torch.ones(2, 3),))])[0]:
            convert["checks"] = [*convert["checks"], _SCALAR_STATE]
        variants = {"variants": [*reversed(OLDER), f"ios{NEWEST}"], "defaultVariant": f"ios{NEWEST}"}
        found: dict[str, Json] = {
            "": variants | _WORDING,
            "decompose": {"tracksConstants": True, "keepsSideEffects": True},
        }
        return found | {"convert": convert} | self._older_stages()

    def _older_stages(self) -> dict[str, Json]:
        known, found = {(*each["values"], each["when"]) for each in self.boundary_checks}, {}
        for position, (name, ios) in enumerate(OLDER.items()):
            checks = boundary.checks(CoreMlToolchain(ios), f"For iOS {ios}, {self.title}")
            new = [each for each in checks if (*each["values"], each["when"]) not in known]
            known |= {(*each["values"], each["when"]) for each in new}
            found[name] = {"onlyIn": list(OLDER)[position:], "keepsSideEffects": True, "checks": new}
        return found

    def decomposed(self) -> frozenset[str]:
        return functionalized()

    def has_converter(self, operator: str) -> bool:
        overload = operators.find(operator)
        name = overload.name() if overload else structure.ARITHMETIC[operator].__name__
        return sanitize_op_kind(name) in _TORCH_OPS_REGISTRY


def _of_rank(rank: int) -> ExportedProgram:
    return torch.export.export(Program(lambda x: x.view([2] * rank).cos().flatten()), (torch.ones(2**rank),))


def _in_bfloat16() -> ExportedProgram:
    return torch.export.export(Program(lambda x: x.bfloat16().cos().float()), (torch.ones(2),))


def _shuffles(most: int) -> Iterator[Combination]:
    """A pass does with fewer dimensions where many are only there to be reordered, as in Swin's windows."""
    split = call(_VIEWS, f"rank(self) <= {most} and not dynamic(self)")
    moved = call(("aten.permute.default", "aten.transpose.int"), self_=split)
    merges = f"rank(self) > {most} and rank(output) <= {most}"
    for before in (call(["aten.clone.default"], self_=moved), moved):
        yield Combination(call(_VIEWS, merges, self_=before), _windows, (2, 4, 4, 3))


def _windows(x: torch.Tensor) -> torch.Tensor:
    return x.view(2, 2, 2, 2, 2, 3).permute(0, 1, 3, 2, 4, 5).reshape(8, 4, 3)


def _unpadded_transposes() -> Iterator[Combination]:
    """Restated from the converter, as the samples have too few values of `output_padding` to show it."""
    for operator, rank in (("aten.conv_transpose1d.default", 1), ("aten.conv_transpose2d.input", 2)):
        match = call([operator], "max(output_padding) > 0 and max(padding) == 0")
        yield Combination(match, partial(_transpose, rank), (1, 2, 4, 4)[: 2 + rank])


def _transpose(rank: int, x: torch.Tensor) -> Any:
    convolve = torch.conv_transpose1d if rank == 1 else torch.conv_transpose2d
    return convolve(x, torch.ones([2] * (2 + rank)), stride=3, output_padding=(0, 2)[-rank:])


def _adaptive_pools() -> Iterator[Combination]:
    """Restated from the converters. Only pooling in two dimensions to a size of 1 in both takes dynamic sizes."""
    wider = "dynamic(self) and max(output_size) > 1"
    for name, size, when in (
        ("avg_pool2d", (1, 2), wider),
        ("max_pool2d", (1, 2), wider),
        ("max_pool1d", 1, "dynamic(self)"),
    ):
        pool = partial(getattr(torch.nn.functional, f"adaptive_{name}"), output_size=size)
        yield Combination(call([f"aten.adaptive_{name}.default"], when), pool, (2, 4, 4), dynamic_batch=True)


def _filled_parts() -> Iterator[Combination]:
    filled = call(("aten.fill.Scalar", "aten.fill_.Scalar"), "floating(self) and kind(value) == 'int'")
    for scatter, part in (("aten.select_scatter.default", 0), ("aten.slice_scatter.default", slice(0, 1))):
        yield Combination(call([scatter], src=filled), partial(_fill, part), (2, 3))


def _fill(part: int | slice, x: torch.Tensor) -> torch.Tensor:
    whole = x.cos()
    whole[part].fill_(1)
    return whole
