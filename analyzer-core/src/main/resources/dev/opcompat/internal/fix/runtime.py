import contextlib
import copy
import functools
import math  # noqa: F401 (recipes use it)
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.export import ExportedProgram
from torch.fx import GraphModule, Node
from torch.utils._pytree import tree_leaves, tree_map

aten = torch.ops.aten


class Rule(NamedTuple):
    """Which calls to rewrite, and how."""

    operator: str
    types: str
    """The dtypes of the arguments and of the first result, as `types_of` writes them."""
    recipe: Callable[..., Any] | None = None
    cast: Callable[..., Any] | None = None
    """Runs the recipe, or else the operator itself, in another dtype."""
    when: Callable[..., bool] | None = None
    """Gets the call's arguments by name."""


def rewritten(
    program: ExportedProgram, rules: Sequence[Rule], passes: Sequence[Callable[[ExportedProgram], None]] = ()
) -> ExportedProgram:
    """A new program that shares its weights with the given one, which stays as it is."""
    if not rules and not passes:
        return program
    module = copy.deepcopy(program.graph_module)
    for own, original in zip(module.graph.nodes, program.graph.nodes, strict=True):
        own.name = original.name  # copying renames a node that is called like a builtin, such as `input`
    draft = ExportedProgram(
        module,
        module.graph,
        copy.deepcopy(program.graph_signature),
        dict(program.state_dict),
        program.range_constraints,
        copy.deepcopy(program.module_call_graph),
        program.example_inputs,
        dict(program.constants),
        verifiers=program.verifiers,
    )
    for each in passes:
        each(draft)
    for module in _modules(draft.graph_module):
        for node in list(module.graph.nodes):
            if rule := next((rule for rule in rules if matches(rule, node)), None):
                _redirect(node, rule)
        module.recompile()
    # Tracing the program again turns each call of a recipe into the operators that the recipe is made of.
    result = draft.run_decompositions({})
    for module in _modules(result.graph_module):
        _tidy(module)
    return result


def matches(rule: Rule, node: Node) -> bool:
    if str(node.target) != rule.operator or node.op != "call_function":
        return False
    args, kwargs = torch.fx.map_arg((node.args, node.kwargs), lambda each: each.meta.get("val"))
    schema = node.target._schema.arguments
    named = {each.name: each.default_value for each in schema}
    named |= dict(zip(list(named), args, strict=False)) | dict(kwargs)
    if types_of(list(named.values()), node.meta.get("val")) != rule.types:
        return False
    read = [user.args[1] for user in node.users if user.users and len(user.args) > 1]
    return rule.when is None or bool(rule.when(**named, used=read.__contains__))


def types_of(arguments: Any, results: Any) -> str:
    """Such as `float32 int64 -> float32`, with `, dynamic` if a size is not known until the program runs."""
    given = dict.fromkeys(dtype(each) for each in tree_leaves(arguments) if isinstance(each, Tensor))
    first = [dtype(each) for each in tree_leaves(results) if isinstance(each, Tensor)][:1]
    return " ".join([*given, "->", *first]) + (", dynamic" if dynamic(arguments) else "")


def _modules(module: GraphModule) -> Iterator[GraphModule]:
    """With its branches and loop bodies. An autocast region would change the dtypes inside a recipe, so it is left."""
    yield module
    for node in module.graph.find_nodes(op="get_attr"):
        body = getattr(module, node.target, None)
        if isinstance(body, GraphModule) and not any("autocast" in str(user.target) for user in node.users):
            yield from _modules(body)


def _redirect(node: Node, rule: Rule) -> None:
    operator, saved = node.target, node.meta["val"]
    function = rule.recipe or operator
    function = functools.partial(rule.cast, function) if rule.cast else function
    is_view = any(each.alias_info for each in operator._schema.returns)
    several = isinstance(saved, list | tuple)
    layouts = [(each.dtype, None if is_view else _memory_order(each)) for each in (saved if several else [saved])]
    device = tree_leaves(saved)[0].device

    def fixed(*args: Any, **kwargs: Any) -> Any:
        with contextlib.nullcontext() if device.type == "cpu" else device:  # for the tensors that a recipe makes
            results = function(*args, **kwargs)
        if several:
            return [_laid_out(each, *layout) for each, layout in zip(results, layouts, strict=True)]
        return _laid_out(results, *layouts[0])

    if operator._schema.is_mutable:
        with node.graph.inserting_before(node):
            value = node.graph.call_function(fixed, node.args, node.kwargs)
        value.meta = dict(node.meta)
        node.target, node.args, node.kwargs = aten.copy_.default, (node.args[0], value), {}
    else:
        node.target = fixed


def _memory_order(tensor: Tensor) -> list[int] | None:
    """The dimensions from outermost to innermost; None if that depends on data."""
    strides = [each.node.hint if isinstance(each, torch.SymInt) else each for each in tensor.stride()]
    sizes = [each.node.hint if isinstance(each, torch.SymInt) else each for each in tensor.shape]
    return None if None in strides + sizes else sorted(range(tensor.dim()), key=lambda dim: -strides[dim])


def _laid_out(result: Tensor | None, wanted: torch.dtype, order: list[int] | None) -> Tensor | None:
    """With the dtype and strides of the result that it replaces, since a later `view` may rely on them."""
    if result is None:
        return None
    if result.is_complex():
        order = None if order is None else [*order, len(order)]
        return torch.view_as_complex(_laid_out(torch.view_as_real(result), wanted.to_real(), order))
    result = result if result.dtype == wanted else result.to(wanted)
    if order is None or len(order) != result.dim() or result.permute(order).is_contiguous():
        return result
    if order == sorted(order):
        return result.contiguous()
    return result.permute(order).contiguous().permute([order.index(dim) for dim in range(len(order))])


def _tidy(module: GraphModule) -> None:
    """Takes out what only joins one recipe to the next. A backend may have no kernel for it."""
    for node in list(module.graph.nodes):
        first = node.args[0] if node.op == "call_function" and node.args else None
        is_paired = isinstance(first, Node) and first.target is aten.view_as_complex.default
        if is_paired and node.target is aten._assert_tensor_metadata.default:
            module.graph.erase_node(node)
        elif is_paired and node.target is aten.view_as_real.default:
            _bypass(node, first.args[0])
        elif node.target is aten.copy.default and _layout(node) == _layout(node.args[1]):
            _bypass(node, node.args[1])
    module.graph.eliminate_dead_code()
    module.recompile()


def _layout(node: Any) -> str | None:
    value = node.meta.get("val") if isinstance(node, Node) else None
    return f"{value.dtype} {value.shape} {value.stride()}" if isinstance(value, Tensor) else None


def _bypass(node: Node, source: Node) -> None:
    """An output keeps its node, as the program's signature has its name."""
    node.replace_all_uses_with(source, lambda user: user.op != "output")
    node.target, node.args, node.kwargs = aten.clone.default, (source,), {}


# What the `when` of a rule may ask about a call.


def dtype(tensor: Tensor) -> str:
    return str(tensor.dtype).removeprefix("torch.")


def rank(tensor: Tensor) -> int:
    return tensor.dim()


def size(tensor: Tensor, dim: int) -> int:
    return tensor.shape[dim]


def numel(tensor: Tensor) -> int:
    return tensor.numel()


def dynamic(value: Any) -> bool:
    sizes = tree_leaves(tree_map(lambda each: list(each.shape) if isinstance(each, Tensor) else each, value))
    return any(isinstance(each, torch.SymInt | torch.SymFloat) and each.node.expr.free_symbols for each in sizes)
