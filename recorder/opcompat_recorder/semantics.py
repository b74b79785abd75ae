"""Writes what each operator is into the catalog. Usage: python -m opcompat_recorder.semantics

Operators that the installed PyTorch lacks keep their lines, so run this in each environment, the newest last.
"""

from typing import Any

import torch
from torch._ops import OpOverload

from opcompat_recorder import operator_roles, operators, rule_file
from opcompat_recorder.backends import registry
from opcompat_recorder.conditions import literal

_FILE = rule_file.RESOURCES / "catalog/semantics.json"


def _of(overload: OpOverload) -> dict[str, Any]:
    name = operators.name_of(overload)
    packet, arguments = name.rpartition(".")[0], [each.name for each in overload._schema.arguments]
    undeclared = arguments[0] if packet in operator_roles.UNDECLARED_VIEWS else None
    facts = {
        "views": operators.viewed_argument(overload) or undeclared,
        "writeBack": operator_roles.WRITE_BACKS.get(name),
        "writeBackArguments": _write_back_arguments(name, arguments),
        "mutates": operators.mutated_arguments(overload),
        "random": torch.Tag.nondeterministic_seeded in overload.tags,
        "effect": not overload._schema.returns,
        "shapeOnly": operator_roles.shape_only_arguments(packet, arguments),
        "detaches": operator_roles.detaches(packet),
        "bookkeeping": operator_roles.is_bookkeeping(packet),
        "takesRunTimeFloat": packet in operator_roles.RUN_TIME_FLOAT_TAKERS,
        "training": operator_roles.training_sign(packet),
        "defaults": {key: literal(value) for key, value in operators.defaults(overload).items() if value is not None},
    }
    return {key: value for key, value in facts.items() if value}


def _write_back_arguments(name: str, arguments: list[str]) -> dict[str, str]:
    """Those that the view has carry over. Where a part of a split lies is not worked out."""
    scatter = operators.find(operator_roles.WRITE_BACKS[name]) if name in operator_roles.WRITE_BACKS else None
    names = [each.name for each in scatter._schema.arguments[2:]] if scatter else []
    return {each: each if each in arguments else "unknown" for each in names if each in arguments or each != "step"}


def main() -> None:
    registry.prepare_torch()
    lines = rule_file.read(_FILE) if _FILE.exists() else {}
    lines |= {operators.name_of(each): _of(each) for each in operators.registered(*operators.NAMESPACES)}
    lines |= {name: {"region": True, "bookkeeping": True} for name in operator_roles.REGIONS}
    rule_file.write(_FILE, {name: line for name, line in lines.items() if line})


if __name__ == "__main__":
    main()
