"""What can be checked of the recipes without PyTorch."""

from pathlib import Path

import pytest

from opcompat_recorder import rule_file
from opcompat_recorder.proving import sources


def test_the_bundle_has_the_present_code_and_each_recipe_has_been_proven_somewhere() -> None:
    texts, bundled = sources.read(), rule_file.read(sources.BUNDLE / "functions.json")
    proofs = [rule_file.read(file) for file in sources.BUNDLE.glob("proofs/*.json")]

    assert {name: each["source"] for name, each in bundled.items()} == {name: each.text for name, each in texts.items()}
    for name in (name for name, each in texts.items() if each.is_declared):
        digest = sources.digest(name, texts, bundled[name].get("when", ""))
        assert any(each[name]["digest"] == digest and each[name]["cases"] for each in proofs if name in each), name


def _sources(folder: Path, helper: str) -> dict[str, sources.Source]:
    (folder / "a.py").write_text(f"@replaces('x')\ndef twice(x):\n    return helper(x)\n\n\ndef helper(x):\n{helper}\n")
    return sources.read(folder)


def test_a_proof_outlasts_a_comment_but_not_a_change_to_a_helper_or_to_the_condition(tmp_path: Path) -> None:
    first = sources.digest("twice", _sources(tmp_path, "    return 2 * x"), "")

    assert sources.digest("twice", _sources(tmp_path, '    """Doubles."""\n    return 2*x  # so'), "") == first
    assert sources.digest("twice", _sources(tmp_path, "    return 3 * x"), "") != first
    assert sources.digest("twice", _sources(tmp_path, "    return 2 * x"), "rank(x) > 0") != first


def test_a_recipe_may_not_use_what_users_will_not_get(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match="helper uses numpy"):
        _sources(tmp_path, "    return numpy.sin(x)")
