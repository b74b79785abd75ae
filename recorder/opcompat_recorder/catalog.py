"""Records the operator catalog of the installed PyTorch: python -m opcompat_recorder.catalog [OUTPUT]

Lines that start with @ hold one fact about the release. Every other line is one operator, sorted by name, with
tab-separated columns: schema, tags, variants, dispatch keys, traits, and the members of its group.
"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

import torch
import torchgen
from torch import _prims
from torch._dynamo.variables import BuiltinVariable
from torchgen.gen import get_grouped_native_functions, parse_native_yaml
from torchgen.model import DeviceCheckType, DispatchKey, NativeFunction, NativeFunctionsGroup

BUNDLED = Path(__file__).parents[2] / "analyzer-core/src/main/resources/dev/opcompat/internal/catalog/operators.tsv"
EMPTY = "-"
PRIMS_KEYS = ("CompositeExplicitAutograd", "CompositeImplicitAutograd", "Meta")


def row(schema: str, *columns: Iterable[str]) -> str:
    return "\t".join([schema, *(",".join(column) or EMPTY for column in columns)])


def traits(function: NativeFunction) -> list[str]:
    facts = {
        "structured": function.structured,
        "delegates": function.structured_delegate is not None,
        "const-ref": function.use_const_ref_for_mutable_tensors,
        "no-guard": not function.device_guard,
        "no-check": function.device_check is DeviceCheckType.NoCheck,
        "manual": function.manual_kernel_registration,
    }
    return [name for name, holds in facts.items() if holds]


def aten_rows() -> Iterator[str]:
    folder = Path(torchgen.__file__).parent / "packaged/ATen/native"
    parsed = parse_native_yaml(str(folder / "native_functions.yaml"), str(folder / "tags.yaml"))
    for item in get_grouped_native_functions(parsed.native_functions):
        group = list(item.functions()) if isinstance(item, NativeFunctionsGroup) else []
        for function in group or [item]:
            yield row(
                f"{function.namespace}::{function.func}",
                sorted(function.tags),
                sorted(variant.name for variant in function.variants),
                sorted(str(key) for key, index in parsed.backend_indices.items() if index.has_kernel(function)),
                traits(function),
                [str(member.func.name) for member in group],
            )


def prims_rows() -> Iterator[str]:
    exported = [getattr(_prims, name, None) for name in _prims.__all__]
    public = {operator.name() for operator in exported if isinstance(operator, torch._ops.OpOverload)}
    for name in torch._C._dispatch_get_all_op_names():
        if name.startswith("prims::"):
            packet = getattr(torch.ops.prims, name.removeprefix("prims::"))
            yield row(
                name + packet.schema,
                sorted({tag.name for tag in packet.default.tags}),
                ["function"],
                [key for key in PRIMS_KEYS if torch._C._dispatch_has_kernel_for_dispatch_key(name, key)],
                [] if name in public else ["hidden"],
                [],
            )


def catalog() -> str:
    operators = sorted([*aten_rows(), *prims_rows()])
    in_tree = {key for line in operators if line.startswith("aten::") for key in line.split("\t")[3].split(",")}
    facts = [
        f"@torch\t{torch.__version__.split('+')[0]}",
        *(f"@key\t{key}" for key in sorted(map(str, DispatchKey)) if key != "Undefined"),
        *(f"@in-tree\t{key}" for key in sorted(in_tree - {EMPTY})),
        *(f"@python\t{name}" for name in sorted(f.__name__ for f in BuiltinVariable._fx_graph_functions())),
    ]
    return "\n".join([*facts, *operators, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description="Records the operator catalog of the installed PyTorch.")
    parser.add_argument("output", nargs="?", type=Path, default=BUNDLED, help="default: the bundled catalog")
    parser.parse_args().output.write_text(catalog(), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
