from pathlib import Path

import pytest

from opcompat_recorder.calls import Call, Symbol, TensorSpec
from opcompat_recorder.conditions import holds, names_in

SHARED = Path(__file__).parents[2] / "analyzer-core/src/test/resources/conditions.txt"
CALL = Call(
    "f",
    {
        "self": TensorSpec("float32", (Symbol("s0"), 3, 8), trainable=True, channels_last=True),
        "weight": TensorSpec("int8", (4,), constant=True),
        "indices": (None, TensorSpec("bool", (3,))),
        "size": (2, 4),
        "dim": -1,
        "alpha": 0.5,
        "mode": "mean",
        "flag": True,
        "bias": None,
        "length": Symbol("s0"),
    },
    (TensorSpec("complex64", ()), TensorSpec("int64", (0,))),
    frozenset({0}),
)


@pytest.mark.parametrize("line", [line for line in SHARED.read_text().splitlines() if not line.startswith("#")])
def test_agrees_with_the_analyzer(line):
    expected, condition = line.split(" ", 1)
    assert holds(condition, CALL) == (expected == "yes")
    assert holds(f"not ({condition})", CALL) == (expected == "no")


def test_an_argument_may_share_its_name_with_a_function():
    assert names_in("size(self, dim) in size") == {"self", "dim", "size"}


def test_refuses_python_that_the_analyzer_cannot_read():
    with pytest.raises(ValueError, match="not in the condition language"):
        holds("self.dtype == 1", CALL)
