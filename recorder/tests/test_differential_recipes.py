import pytest

from opcompat_recorder.differential.recipes import ARCHITECTURES, CACHES, LAYOUTS, PRECISIONS, TREATMENTS, recipes


@pytest.mark.parametrize("seed", range(20))
def test_a_draw_covers_every_treatment_and_architecture(seed):
    drawn = [candidates[0] for candidates in recipes(70, seed)]
    assert {treatment for recipe in drawn for treatment in recipe.treatments} == set(TREATMENTS)
    assert {recipe.architecture for recipe in drawn} == set(ARCHITECTURES)


def test_treatments_suit_their_architecture_and_each_other():
    for candidates in recipes(300, 1):
        for recipe in candidates:
            assert {TREATMENTS[each] for each in recipe.treatments} <= {None, *ARCHITECTURES[recipe.architecture]}
            assert all(len(table.keys() & set(recipe.treatments)) <= 1 for table in (CACHES, PRECISIONS, LAYOUTS))


def test_a_longer_draw_starts_with_the_shorter_one():
    assert list(recipes(60, 3))[:25] == list(recipes(25, 3))


def test_another_seed_pairs_otherwise():
    def pairs(seed):
        return {(candidates[0].architecture, candidates[0].treatments) for candidates in recipes(100, seed)}

    assert len(pairs(1) & pairs(2)) < 40
