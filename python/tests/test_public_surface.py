"""What users can rely on. A name is only ever added to these lists, and a parameter at the end."""

import dataclasses
import inspect

from action_runner import ACTION

import opcompat

FUNCTIONS = {
    "check": "program backends baseline accepted fail_on name options",
    "fix": "program backend",
    "inspect": "program backends",
}
RESULTS = {
    "Assessment": "backend verdict findings scope",
    "Finding": "id kind severity operator caused_by reason advice calls occurrences",
    "Occurrence": "module source nodes",
    "Program": "name backends warnings notes inputs outputs parameters buffers operators",
    "Report": "programs json",
    "Source": "file line code",
    "Value": "name path kind dtype shape",
}


def test_the_package():
    assert set(opcompat.__all__) == {*FUNCTIONS, *RESULTS, "OpcompatError"}
    for name, parameters in FUNCTIONS.items():
        assert " ".join(inspect.signature(getattr(opcompat, name)).parameters) == parameters
    for name, attributes in RESULTS.items():
        assert " ".join(field.name for field in dataclasses.fields(getattr(opcompat, name))) == attributes


def test_the_action():
    assert list(ACTION["inputs"]) == ["models", "backends", "baseline", "options", "comment"]
