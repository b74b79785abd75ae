"""Samples with channels-last tensors, which PyTorch's test inputs never have."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.calls import tensors
from opcompat_recorder.isolation import isolated
from opcompat_recorder.samples.harvest import Candidate, attempt
from opcompat_recorder.samples.sample import Dynamic, Round, Sample

_MOST_CANDIDATES = 2
_LEADING = (2, 3, 4)


def channels_last(candidates: Sequence[Candidate]) -> list[Sample]:
    """Core operators are what runtimes have kernels for, so each gets images even if none of its calls had any."""
    images = [each for each in candidates if _is_image(_first(each.arguments))]
    by_setting = {_setting(each): each for each in reversed(images) if each.ours}
    chosen = [*images[:_MOST_CANDIDATES], *by_setting.values()]
    overload = candidates[0].overload
    is_kernel = torch.Tag.core in overload.tags or overload.namespace != "aten"
    fullest = []
    if is_kernel or (not images and (torch.Tag.pointwise in overload.tags or "memory_format" in str(overload._schema))):
        # Operands must agree in layout, which only a call with several of one shape can show.
        by_operands = sorted(candidates, key=lambda each: -min(2, _operands_alike(each)))
        widened = isolated(lambda: _as_images(by_operands)) or []
        fullest = [found for each in widened if (found := attempt(overload, each))]
    variants = [*(_variants(each, is_kernel) for each in fullest), *(_variants(each, False) for each in chosen)]
    return [sample for samples in (*variants, _with_weights(images)) for sample in samples]


def _with_weights(images: Sequence[Candidate]) -> Iterator[Sample]:
    """As `model.to(memory_format=...)` leaves them. A 1 by 1 kernel is then both channels-last and contiguous."""
    for candidate in [each for each in images if _is_image(each.arguments.get("weight"))][:1]:
        for weight in (candidate.arguments["weight"], candidate.arguments["weight"][:, :, :1, :1]):
            laid_out = torch.empty_like(weight, memory_format=torch.channels_last).copy_(weight)
            for arguments in (candidate.arguments, _laid_out(dict(candidate.arguments))):
                changed = {**arguments, "weight": laid_out}
                if valid := attempt(candidate.overload, changed):
                    yield Sample(valid.call.operator, changed, Round.SURVEY, ours=True)


def _operands_alike(candidate: Candidate) -> int:
    shapes = [each.sizes for each in tensors(tuple(candidate.call.arguments.values()))]
    return shapes.count(shapes[0]) if shapes and len(shapes[0]) <= 4 and shapes[0] and 0 not in shapes[0] else 0


def _variants(candidate: Candidate, thoroughly: bool) -> Iterator[Sample]:
    holders = [name for name, value in candidate.arguments.items() if _is_image(_first({name: value}))]
    changes = [{holders[0]: _laid_out(candidate.arguments[holders[0]])}]
    if thoroughly:
        everything = {name: _laid_out(candidate.arguments[name]) for name in holders}
        changes += [everything, *({name: everything[name]} for name in holders[1:])]
        if isinstance(items := candidate.arguments[holders[0]], list | tuple):
            changes.append({holders[0]: [_laid_out(items[0]), *items[1:]]})
        for name in holders[1:2]:  # an operand that is broadcast, as a bias or a scale is
            other = candidate.arguments[name]
            if isinstance(other, torch.Tensor):
                changes += [changes[0] | {name: part.clone()} for part in (other[0, :, :1, :1], other.flatten()[0])]
                changes += [changes[0] | {name: other[:, :, :1, :1].contiguous()}, changes[0] | {name: 2.0}]
    if any(each.name == "memory_format" for each in candidate.overload._schema.arguments):
        formats = ({"memory_format": each} for each in (torch.channels_last, torch.contiguous_format))
        changes += [change | given for change in formats for given in ({}, changes[0])]
    for change in changes:
        if valid := attempt(candidate.overload, {**candidate.arguments, **change}):
            sample = Sample(valid.call.operator, valid.arguments, Round.SURVEY, ours=True)
            yield sample
            if "output_size" in valid.arguments:
                yield replace(sample, dynamic=Dynamic.BATCH)


def _as_images(candidates: Sequence[Candidate]) -> list[dict[str, Any]]:
    """The arguments of the first call that still runs once its tensors have four dimensions."""
    for candidate in candidates:
        first = _first(candidate.arguments)
        if first is None or not 0 < first.dim() <= 4 or 0 in first.shape:
            continue
        for everything in (True, False):

            def widened(tensor: torch.Tensor, first: torch.Tensor = first, everything: bool = everything) -> Any:
                if tensor is not first and not (everything and tensor.dim() == first.dim()):
                    return tensor
                return tensor.expand(*_LEADING[: 4 - tensor.dim()], *tensor.shape).contiguous()

            arguments = pytree.tree_map_only(torch.Tensor, widened, dict(candidate.arguments))
            if isinstance(dims := arguments.get("dims"), list | tuple) and len(dims) == first.dim():
                arguments["dims"] = [0, 2, 3, 1]
            if "size" in operators.size_arguments(candidate.overload):
                arguments["size"] = [*_LEADING[: 4 - first.dim()], *arguments["size"]]
            if _is_image(_first(arguments)) and attempt(candidate.overload, arguments):
                return [arguments]
    return []


def _setting(candidate: Candidate) -> str:
    """What decompositions tell calls apart by: a mode, or pooling to one pixel."""
    arguments = candidate.call.arguments
    return repr((arguments.get("mode"), arguments.get("output_size") == (1, 1), arguments.get("training")))


def _first(arguments: Any) -> torch.Tensor | None:
    return next((each for each in pytree.tree_leaves(dict(arguments)) if isinstance(each, torch.Tensor)), None)


def _is_image(tensor: torch.Tensor | None) -> bool:
    return tensor is not None and tensor.dim() == 4 and min(tensor.shape[1:]) > 1 and not tensor.is_complex()


def _laid_out(value: Any) -> Any:
    def change(tensor: torch.Tensor) -> torch.Tensor:
        return tensor.contiguous(memory_format=torch.channels_last) if tensor.dim() == 4 else tensor

    return pytree.tree_map_only(torch.Tensor, change, value)
