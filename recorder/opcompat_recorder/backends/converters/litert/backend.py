"""The profile of LiteRT."""

from collections.abc import Iterator
from importlib.metadata import version

import torch

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import release
from opcompat_recorder.backends.converters import boundary, combinations
from opcompat_recorder.backends.converters.combinations import DEQUANTIZE, INT8, QUANTIZE, Combination, call, quantized
from opcompat_recorder.backends.converters.converter import Converter, functionalized
from opcompat_recorder.backends.converters.litert import toolchain
from opcompat_recorder.stages import Json

_WORDING = {
    "customOperators": "Register a lowering for it with litert_torch.backend.lowerings.lower.",
    "predicates": {
        "no-converter": "has no lowering to StableHLO",
        "no-kernel": "is converted, and then the interpreter fails to load the model",
        "kernel-refuses": "is converted, and then fails when the interpreter runs the model",
    },
}
_LOST_STATE = "LiteRT makes a constant of it, so every run starts from the values that it was exported with."
_MAKE_IT_A_BUFFER = (
    "That happens to a torch.tensor([...]) in forward, once the program has been saved and loaded."
    " Convert the module itself, or make that tensor in __init__ with register_buffer."
)
_STATIC_SIZES = {
    "name": "boundary",
    "values": ["input"],
    "when": "dynamic(self)",
    "warns": True,
    "reason": "litert_torch.convert exports the module again, so the model takes only the sizes of the example inputs.",
    "advice": "Convert once for each size that the app needs, with litert_torch.signature.",
}


class LiteRt(Converter):
    name = "litert"
    title = "LiteRT"
    package = "litert-torch"
    version = release(version("litert-torch"))
    # It exports the module again, with the example's sizes.
    dynamic = ()

    def __init__(self) -> None:
        super().__init__(toolchain.LiteRtToolchain())
        self._late = set(map(operators.name_of, toolchain.SECOND_TABLE))

    def settings(self) -> dict[str, Json]:
        patterns = combinations.taken(self.toolchain, _quantized_tensors())
        found: dict[str, Json] = {name: {"patterns": patterns} for name in self.toolchain.kinds}
        found["legalize"]["patterns"] = [*patterns, *combinations.taken(self.toolchain, _folded_positions())]
        found["convert"]["checks"] = [_STATIC_SIZES, boundary.lost_state(_LOST_STATE)]
        # They fail in the new export, before anything is decomposed.
        literals = combinations.refused(self.toolchain, _tensor_literals(), _MAKE_IT_A_BUFFER)["convert"]
        return found | {"": _WORDING, "decompose": {"fixesSizes": True, "tracksConstants": True, "patterns": literals}}

    def decomposed(self) -> frozenset[str]:
        return functionalized() | {*map(operators.name_of, toolchain.FIRST_TABLE)}

    def has_converter(self, operator: str) -> bool:
        """Its passes and its second decomposition take some that have no lowering. Sizes are numbers by then."""
        overload = operators.find(operator)
        if overload is None or operator.startswith(("aten.sym_", "aten._assert_scalar", "aten._assert_tensor_")):
            return True
        is_rewritten = operator in self._late or operator.startswith(("torchao.", "aten.multinomial."))
        return is_rewritten or toolchain.has_lowering(overload)


def _quantized_tensors() -> Iterator[Combination]:
    """LiteRT has a type for them, which only a call that quantizes can give. So a stored int8 weight fails."""
    real = "dtype(input) == 'float32' and dtype == 'int8'"
    yield Combination(call(DEQUANTIZE, input=call(QUANTIZE, real)), combinations.rounded, (2, 4))
    weight, scales, points = torch.rand(4, 4), torch.full((4,), 0.1), torch.zeros(4, dtype=torch.int64)

    def layer(x: torch.Tensor) -> torch.Tensor:
        stored = quantized.quantize_per_channel(weight, scales, points, 0, *INT8)
        restored = quantized.dequantize_per_channel(stored, scales, points, 0, *INT8)
        return combinations.rounded(torch.nn.functional.linear(combinations.rounded(x), restored))

    by_channel = call(["quantized_decomposed.quantize_per_channel.default"], f"{real} and constant(inputs)")
    yield Combination(call(["quantized_decomposed.dequantize_per_channel.default"], input=by_channel), layer, (2, 4))


def _folded_positions() -> Iterator[Combination]:
    """It has no kernel for these integers, but computes the call ahead of time if they are constant.

    Relative positions and ALiBi's slopes make such calls. Many other operators fail on constants too."""
    sign = call(["aten.sign.default"], "constant(inputs) and dtype(self) == 'int64'")
    yield Combination(sign, lambda x: x * torch.arange(-1, 3).sign(), (2, 4))
    power = call(["aten.pow.Tensor_Tensor"], "constant(inputs) and dtypes(inputs) == ['float32', 'int32']")
    yield Combination(power, lambda x: x * torch.full((), 0.5) ** torch.arange(4, dtype=torch.int32), (2, 4))


def _tensor_literals() -> Iterator[Combination]:
    match = call(["aten.detach_.default"], "rank(self) > 0", self_=call(["aten.lift_fresh_copy.default"]))
    yield Combination(match, lambda x: x * torch.tensor([1.0, 0.0]), (3, 2))
