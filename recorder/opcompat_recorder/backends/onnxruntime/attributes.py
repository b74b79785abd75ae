"""Attribute values that a kernel refuses when the session is made, restated from the runtime's source."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from opcompat_recorder.backends.onnxruntime import sessions
from opcompat_recorder.backends.onnxruntime.schemas import Schema
from opcompat_recorder.backends.onnxruntime.support import parameters_of
from opcompat_recorder.stages import Limit, Refusal


@dataclass(frozen=True)
class _Refused:
    operators: tuple[str, ...]
    when: str
    reason: str
    example: Mapping[str, Any]
    error: str
    """Part of what the runtime says of the example. A version that does not say it gets no such limit."""


_REFUSED = (
    _Refused(
        ("RNN", "GRU", "LSTM"),
        "layout == 1",
        "it takes no layout=1, which puts the batch first",
        {"layout": 1, "hidden_size": 1},
        "layout == 1",
    ),
    _Refused(
        ("DFT",),
        "inverse == 1 and onesided == 1",
        "it takes no inverse that is one-sided",
        {"inverse": 1, "onesided": 1},
        "cannot be enabled at the same time",
    ),
)
_NEEDS_A_LOCALE = Refusal(
    "unrecorded", "its kernel may need a locale, by default en_US.UTF-8, which many containers lack"
)


def limits_of(schema: Schema) -> Iterator[Limit]:
    dtypes = {name: "float32" if "float32" in types else min(types) for name, types in parameters_of(schema).items()}
    if schema.operator == "onnx.StringNormalizer":
        yield Limit(_NEEDS_A_LOCALE, sure=False)
    for each in _REFUSED:
        is_meant = schema.operator.removeprefix("onnx.") in each.operators and each.example.keys() <= schema.attributes
        if is_meant and each.error in sessions.load(sessions.one_node(schema, dtypes, **each.example)).error:
            yield Limit(Refusal("kernel-refuses", each.reason), each.when)
