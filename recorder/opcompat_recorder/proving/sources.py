"""The text of the recipes' functions, as users get it. Reading it needs no PyTorch."""

import ast
import builtins
import hashlib
from dataclasses import dataclass
from pathlib import Path

from opcompat_recorder.rule_file import RESOURCES

FOLDER = Path(__file__).parents[2] / "recipes"
BUNDLE = RESOURCES / "fix"
RUNTIME = BUNDLE / "runtime.py"

_IMPORTED = {"torch", "math", "Tensor", "Any", "Callable", "Sequence", "ExportedProgram", "tree_map", "tree_leaves"}
"""What `runtime.py` imports for the recipes."""


@dataclass(frozen=True)
class Source:
    recipe: str
    """The name of its file."""
    text: str
    """Without its decorator."""
    calls: tuple[str, ...]
    is_declared: bool


def read(folder: Path = FOLDER) -> dict[str, Source]:
    """Every declared function and all that they call, by name."""
    found: dict[str, tuple[Path, ast.FunctionDef]] = {}
    taken = {node.name for node in ast.parse(RUNTIME.read_text()).body if isinstance(node, ast.FunctionDef)}
    for file in sorted(folder.glob("*.py")):
        for node in (
            ast.parse(file.read_text()).body if file.stem not in ("__init__", "_examples", "_cast_examples") else ()
        ):
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                if node.name in found or node.name in taken or hasattr(builtins, node.name):
                    raise ValueError(f"{file.name}: the name {node.name} is taken, and all recipes share one module")
                found[node.name] = file, node
    return {name: _source(file, node, set(found)) for name, (file, node) in found.items()}


def _source(file: Path, function: ast.FunctionDef, functions: set[str]) -> Source:
    nodes = [each for part in (function.args, *function.body) for each in ast.walk(part)]
    names = [each for each in nodes if isinstance(each, ast.Name)]
    local = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    local |= {each.arg for each in nodes if isinstance(each, ast.arg)}
    local |= {each.name for each in nodes if isinstance(each, ast.FunctionDef)}
    free = {each.id for each in names} - local - _IMPORTED - set(vars(builtins))
    if unknown := free - functions:
        raise ValueError(f"{file.name}: {function.name} uses {', '.join(sorted(unknown))}, which fixes.py will lack")
    lines = file.read_text().splitlines()[function.lineno - 1 : function.end_lineno]
    return Source(file.stem, "\n".join(lines), tuple(sorted(free - {function.name})), bool(function.decorator_list))


def needed_by(name: str, sources: dict[str, Source]) -> list[str]:
    """The function itself, then all that it calls."""
    needed = [name]
    for each in needed:
        needed += [called for called in sources[each].calls if called not in needed]
    return needed


def digest(name: str, sources: dict[str, Source], when: str) -> str:
    """A proof holds for the code and the condition with this digest. Comments and layout do not count."""
    trees = [ast.parse(sources[each].text) for each in needed_by(name, sources)]
    for function in (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        function.body = function.body[ast.get_docstring(function) is not None :]
    return hashlib.sha256("\n".join([when, *map(ast.unparse, trees)]).encode()).hexdigest()[:12]
