"""The files from which the analyzer takes the recipes. Each has one sorted line per name."""

import contextlib
import fcntl
from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from opcompat_recorder import rule_file
from opcompat_recorder.proving import sources
from opcompat_recorder.stages import present

if TYPE_CHECKING:
    from opcompat_recorder.proving.cases import Recipe


def write_recipes(recipes: Mapping[str, "Recipe"]) -> None:
    """Also drops the proofs of code that has changed since."""
    texts = sources.read()
    functions: dict[str, Any] = {}
    index: dict[str, list[str]] = {}
    for name, source in texts.items():
        functions[name] = present({"source": source.text, "calls": list(source.calls)})
    for name, recipe in recipes.items():
        declared = recipe.declared
        functions[name] |= present({
            "recipe": texts[name].recipe.replace("_", "-"),
            "digest": sources.digest(name, texts, declared.when),
            "summary": recipe.summary,
            "accuracy": recipe.price.accuracy,
            "cost": recipe.price.cost,
            "when": declared.when,
            "guard": recipe.guard,
            "operators": list(declared.operators),
            "narrow": declared.dtypes[0] if declared.wide else "",
            "wide": declared.wide,
        })  # fmt: skip
        topics = [*declared.operators, *([declared.dtypes[0]] if declared.wide else []), declared.solves]
        for topic in filter(None, topics):
            index.setdefault(topic, []).append(name)
    with _alone():
        rule_file.write(sources.BUNDLE / "functions.json", functions)
        rule_file.write(sources.BUNDLE / "index.json", index)
    for file in ["steps.json", *(f"proofs/{each.name}" for each in sources.BUNDLE.glob("proofs/*.json"))]:
        drop(
            file, [name for name, each in read(file).items() if each["digest"] != functions.get(name, {}).get("digest")]
        )


def read(name: str) -> dict[str, Any]:
    file = sources.BUNDLE / name
    return rule_file.read(file) if file.exists() else {}


def put(name: str, key: str, entry: dict[str, Any]) -> None:
    with _alone():
        rule_file.write(sources.BUNDLE / name, read(name) | {key: entry})


def drop(name: str, keys: Collection[str]) -> None:
    with _alone():
        rule_file.write(sources.BUNDLE / name, {key: each for key, each in read(name).items() if key not in keys})


@contextlib.contextmanager
def _alone() -> Iterator[None]:
    """Runs for several backends may go on at once."""
    with sources.RUNTIME.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
