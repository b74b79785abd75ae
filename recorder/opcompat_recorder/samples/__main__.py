"""Collects the samples that every recording uses. Usage: python -m opcompat_recorder.samples WORK_FOLDER"""

import argparse
import contextlib
import functools
import logging
import warnings
from collections import Counter
from pathlib import Path

import torch
from torch._dispatch.python import enable_python_dispatcher
from torch._subclasses import FakeTensorMode
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.utils import _pytree as pytree

from opcompat_recorder import operators
from opcompat_recorder.samples import choosing, gaps, harvest, relatives, variants
from opcompat_recorder.samples.sample import Sample, SampleSet

_MOST_PATHS = 40


def collect() -> SampleSet:
    found = harvest.Harvest()
    for source in (gaps.code, harvest.opinfo_code, harvest.module_code):
        for code in source():
            with contextlib.suppress(Exception):
                found.watch(code, ours=source is gaps.code)
    samples: dict[str, list[Sample]] = {}
    twins: dict[str, str] = {}
    # Following an operator's decompositions, and borrowing, each bring calls of further operators.
    for borrow in (False, False, True):
        for candidate in relatives.borrowed(found.candidates()) if borrow else ():
            found.add(candidate)
        for name, candidates in found.candidates().items():
            if name not in samples:
                torch.manual_seed(0)
                varied = list(filter(_is_traceable, choosing.most_varied(candidates, _MOST_PATHS)))
                paths = [found.path_of(each) for each in varied]
                samples[name] = variants.samples_of(*choosing.split(varied, paths)) if varied else []
                if varied and (twin := relatives.twin_of(varied, paths)):
                    twins[name] = twin
    usable = {name: found for name, found in sorted(samples.items()) if found}
    return SampleSet(usable, {name: twin for name, twin in twins.items() if twin in usable})


@functools.cache
def _fake_mode() -> FakeTensorMode:
    return FakeTensorMode(shape_env=ShapeEnv(), static_shapes=True)


def _is_traceable(candidate: harvest.Candidate) -> bool:
    """Whether the call runs without looking at data, as it must to be exported."""
    try:
        with enable_python_dispatcher(), _fake_mode() as mode:
            operators.invoke(
                candidate.overload, pytree.tree_map_only(torch.Tensor, mode.from_tensor, dict(candidate.arguments))
            )
    except Exception:
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the samples and, later, the recordings")
    folder = parser.parse_args().work
    folder.mkdir(parents=True, exist_ok=True)
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    torch.set_num_threads(1)
    torch.backends.mha.set_fastpath_enabled(False)  # torch.export never takes it
    collected = collect()
    collected.save(folder / "samples.pt")
    rounds = Counter(sample.round.name.lower() for samples in collected.samples.values() for sample in samples)
    print(f"{len(collected.samples)} operators, {len(collected.twins)} of them twins; samples by round: {dict(rounds)}")


if __name__ == "__main__":
    main()
