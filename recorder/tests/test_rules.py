import random

from opcompat_recorder.calls import Call, TensorSpec
from opcompat_recorder.conditions import holds
from opcompat_recorder.fitting import rules
from opcompat_recorder.fitting.atoms import Atoms


def call(dtype="float32", shape=(2, 6), mode="a", n=2):
    return Call("f", {"self": TensorSpec(dtype, shape), "mode": mode, "n": n}, (TensorSpec("float32", (1,)),))


def learn(failing, passing):
    wanted = (1 << len(failing)) - 1
    atoms = Atoms([*failing, *passing])
    found, left = rules.cover(atoms, wanted, atoms.everything & ~wanted)
    return rules.either(found), left


def test_independent_causes_each_reach_calls_that_combine_them_differently():
    condition, left = learn([call(dtype="int64"), call(mode="c")], [call(), call(mode="b"), call(dtype="float16")])
    assert left == 0
    assert holds(condition, call(dtype="int64", mode="b"))
    assert holds(condition, call(dtype="float16", mode="c"))
    assert not holds(condition, call(dtype="float16", mode="b"))


def test_a_dtype_that_no_sample_had_fails_where_most_do():
    failing = [call(dtype=name) for name in ("int16", "float64", "uint8")]
    condition, _ = learn(failing, [call(), call(dtype="int64")])
    assert holds(condition, call(dtype="float8_e5m2"))


def test_a_threshold_lies_at_the_last_value_that_passed():
    condition, _ = learn([call(n=n) for n in (-3, -1, 0)], [call(n=n) for n in (1, 2, 5)])
    assert condition == "n < 1"


def test_calls_that_look_alike_and_differ_are_left_unexplained():
    assert learn([call()], [call(), call(mode="b")])[1] == 1


def test_one_failure_earns_no_far_fetched_rule():
    assert learn([call(shape=(7, 6))], [call(shape=(size, 6)) for size in (5, 6, 8, 9)])[1] == 1


def test_rules_match_what_they_cover_and_nothing_that_passed():
    chance = random.Random(0)
    for _ in range(40):
        calls = [
            call(chance.choice(["float32", "int64", "bool"]), (2,) * chance.randint(0, 3), chance.choice("abc"), n)
            for n in range(14)
        ]
        condition, left = learn(calls[:4], calls[4:])
        assert [bool(condition) and holds(condition, each) for each in calls] == [
            index < 4 and not left >> index & 1 for index in range(14)
        ]
