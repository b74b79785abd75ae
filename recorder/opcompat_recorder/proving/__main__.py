"""Proves recipes on one backend, and bundles them with their proofs.

Each must equal the operator that it replaces in PyTorch, on all its examples. Its program then goes through the real
backend, whose results must be equal too. By default, only recipes with no proof for their present code are tried.
"""

import argparse
import contextlib
import importlib
import sys

from opcompat_recorder.backends import registry
from opcompat_recorder.proving import bundle, comparing, sources
from opcompat_recorder.proving.backends import BACKENDS
from opcompat_recorder.proving.cases import Recipe, recipes
from opcompat_recorder.proving.prover import Prover


def _agrees_with_pytorch(recipe: Recipe) -> bool:
    try:
        if not recipe.edits_program:
            comparing.check(recipe)
    except AssertionError as error:
        print(f"wrong: {' '.join(str(error).split())[:400]}", flush=True)
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", choices=["pytorch", *BACKENDS], help="pytorch only compares, and proves nothing")
    parser.add_argument("recipes", nargs="*", help="files or functions to try, even if they have been tried")
    options = parser.parse_args()
    registry.load("core-aten")  # for what it does to PyTorch: registers libraries, and speeds lowering up
    with contextlib.suppress(ImportError):
        importlib.import_module("transformers.integrations.moe")
    texts, file = sources.read(), f"proofs/{options.backend}.json"
    named = [name for each in options.recipes for name in recipes() if each in (name, texts[name].recipe)]
    if unknown := set(options.recipes) - set(named) - {texts[name].recipe for name in named}:
        parser.error(f"there is no recipe {', '.join(sorted(unknown))}")
    bundle.write_recipes(recipes())
    wanted = [recipes()[name] for name in named or recipes() if named or name not in bundle.read(file)]
    right = [each for each in wanted if _agrees_with_pytorch(each)]
    if options.backend in BACKENDS:
        bundle.drop(file, [each.name for each in wanted])
        Prover(options.backend).prove(right)
        proofs = bundle.read(file)
        for name in (each.name for each in right):
            for key, error in proofs[name]["failed"].items():
                print(f"not proven: {name} for {key}: {error}")
        print(f"{sum(len(each['cases']) for each in proofs.values())} cases are proven on {options.backend}.")
    return 0 if len(right) == len(wanted) else 1


if __name__ == "__main__":
    sys.exit(main())
