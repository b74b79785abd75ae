"""Observations in, rules out. The calls are made up, so that these need no PyTorch."""

from dataclasses import replace

from opcompat_recorder.calls import Call, Symbol, TensorSpec
from opcompat_recorder.conditions import holds
from opcompat_recorder.fitting import confirming, terms
from opcompat_recorder.fitting.forms import Schemas
from opcompat_recorder.fitting.pipeline import Pipeline
from opcompat_recorder.observing.observation import FromArgument, FromStep, Observation, Step
from opcompat_recorder.stages import NO_CONVERTER, Refusal, Stage, refused_when


def step(operator, source, given, gives, refusal=None):
    call = Call(operator, {"self": given}, (gives,), frozenset({0}))
    return Step(call, {"self": (source,)}, fates={"convert": Observation(call, refusal)})


def layer(dtype="float32", shape=(2, 3), dilation=1, refusal=None):
    """An operator that gives an input without a batch one first, and computes 16-bit floats in float32."""
    x = TensorSpec(dtype, shape)
    call = Call("f", {"input": x, "dilation": dilation}, (x,), frozenset({0}))
    steps, source, value = [], FromArgument("input"), x
    if len(shape) == 1:
        value = replace(value, shape=(1, *shape))
        steps, source = [step("unsqueeze", source, x, value)], FromStep(0)
    if dtype == "float16":
        steps.append(step("cast", source, value, replace(value, dtype="float32")))
        source, value = FromStep(len(steps) - 1), replace(value, dtype="float32")
    steps.append(step("kernel", source, value, x, refusal))
    return Observation(call, None, tuple(steps), (FromStep(len(steps) - 1),))


def fitted(seen, limits=()):
    listed = {"unsqueeze": [], "cast": [], "kernel": list(limits)}
    stages = [Stage("decompose", lowers=True), Stage("convert", listed, NO_CONVERTER)]
    pipeline = Pipeline(stages, Schemas())
    pipeline.fit({"f": seen})
    return pipeline


def lowered(pipeline, call):
    lowering = next(each for each in pipeline.rules["decompose"]["f"].lowerings if holds(each.when, call))
    return lowering.form.calls(call, Schemas())


def test_steps_get_the_dtypes_and_shapes_of_a_call_that_no_sample_had():
    pipeline = fitted([layer(), layer(shape=(4, 5)), layer(shape=(6,)), layer(shape=(7,)), layer("float16")])

    steps = lowered(pipeline, layer("float64", (Symbol("s0"),)).call)

    assert [each.operator for each in steps] == ["unsqueeze", "kernel"]
    assert steps[1].arguments["self"] == TensorSpec("float64", (1, Symbol("s0")))
    assert lowered(pipeline, layer("float16", (8, 9)).call)[1].arguments["self"] == TensorSpec("float32", (8, 9))


def test_a_setting_that_no_sample_changed_is_still_handed_on():
    call = Call("f", {"dilation": (1,)}, ())

    assert terms.for_literal("dilation", [(call, (1, 1))], is_size=False) == "[1] + dilation"


def test_a_refusal_belongs_to_the_lowered_operator_and_not_to_each_saved_one():
    refused = Refusal("condition-not-met", "no integers")
    pipeline = fitted([layer(), layer(shape=(4, 5)), layer("int64", refusal=refused)])

    assert [each.refusal for each in pipeline.rules["convert"]["kernel"].limits] == [refused]
    assert pipeline.rules["decompose"]["f"].failures == []


def test_a_restated_limit_is_left_out_if_the_backend_takes_a_call_that_it_matches():
    wrong, right = refused_when("rank(self) == 2", "no matrices"), refused_when("rank(self) > 6", "too many")
    pipeline = fitted([layer()], [wrong, right])

    assert list(pipeline.rules["convert"]["kernel"].limits) == [right]
    assert list(pipeline.contradicted) == [("convert", "kernel", wrong.when)]


def test_a_neighbour_that_changes_only_a_coincidence_refutes_it():
    # In the first samples, every input without a batch happens to be dilated.
    seen = [layer(), layer(shape=(4, 5)), layer(shape=(5, 6)), layer(shape=(6,), dilation=2)]
    witness = seen[-1].call
    near = {"undilated": layer(shape=(6,)), "longer": layer(shape=(9,), dilation=2)}

    tested = confirming.terms_in(["dilation > 1 and not complex(inputs)"])
    chosen = confirming.telling(tested, witness, [(name, lambda each=each: each.call) for name, each in near.items()])

    assert chosen == ["undilated"]
    conditions = fitted([*seen, near["undilated"]]).rules["decompose"]["f"].conditions()
    assert [each for each in conditions if each] == ["rank(input) == 1"]


def test_each_alternative_of_a_condition_gets_a_witness():
    calls = [layer().call, layer("float16").call, layer(shape=(6,)).call, layer("float16", (3,)).call]

    assert confirming.witnesses(["dtype(input) == 'float16' or rank(input) == 1"], calls) == [0, 1, 2]
