"""Puts together each operator's line in each stage's file: what the backend's tables say, and what was recorded."""

from collections.abc import Mapping

from opcompat_recorder import operators
from opcompat_recorder.backends.backend import Backend
from opcompat_recorder.observing.observation import Observation
from opcompat_recorder.recording import Recording
from opcompat_recorder.stages import FALLBACK_KINDS, Json, Limit, Stage, present

# Older files hold these. Today's export cannot be made to save one, and lowering treats them as it does assertions.
_OLDER_ASSERTIONS = ("aten.sym_constrain_range.default", "aten.sym_constrain_range_for_size.default")

Lines = dict[str, Json]


def of(backend: Backend, recording: Recording, scripted: Mapping[str, Observation]) -> dict[str, Lines]:
    """By stage, and then by operator."""
    first, *later = recording.pipeline.stages
    found = {stage.name: _of_a_later_stage(stage, recording) for stage in later}
    return {first.name: _of_the_decomposition(backend, first, recording, scripted), **found}


def restate(decomposition: Lines, backend: Backend, prefix: str = "") -> None:
    """A fallback that was fitted beside the former lowerings now follows from the steps themselves."""
    for operator, lowering in backend.restated_lowerings().items():
        line = decomposition.get(prefix + operator, decomposition[operator])
        others = [each for each in line.get("lowerings", ()) if each.get("when") != lowering.get("when")]
        lowerings = [lowering, *others] if "when" in lowering else [lowering]
        if lowerings == line.get("lowerings"):
            continue
        failures = [each for each in line.get("failures", ()) if each["kind"] not in FALLBACK_KINDS]
        decomposition[prefix + operator] = present(line | {"lowerings": lowerings, "failures": failures, "like": ""})


def _of_the_decomposition(
    backend: Backend, stage: Stage, recording: Recording, scripted: Mapping[str, Observation]
) -> Lines:
    """Every operator that this PyTorch has gets a line, so that one from a later PyTorch is known to be unknown."""
    decomposed, taken = backend.decomposed(), backend.taken()
    names = {*map(operators.name_of, operators.registered(*operators.NAMESPACES)), *taken, *decomposed, *scripted}
    found = {}
    for name in names:
        fields: Json = {"decomposed": name in decomposed, "samples": len(recording.seen(name))}
        if name in scripted:
            fields |= _of_a_script(name, scripted[name])
        elif name in _OLDER_ASSERTIONS:
            fields["like"] = "aten._assert_scalar.default"
        elif name in recording.likes:
            fields["like"] = recording.likes[name]
        elif fields["samples"]:
            fields |= recording.pipeline.rule(stage, name).as_json()
        else:
            fields["unrecorded"] = name in decomposed or _may_be_lowered(name, name in taken)
        found[name] = present(_with(fields, stage.further_keys.get(name, {})))
    return found


def _of_a_later_stage(stage: Stage, recording: Recording) -> Lines:
    pipeline, found = recording.pipeline, {}
    seen = pipeline.seen.get(stage.name, {})
    # Where two operators have one key, as a view and its copy have one kernel, the better known one decides.
    for name in sorted({*stage.listed, *seen, *stage.further_keys}, key=lambda each: (len(seen.get(each, ())), each)):
        rule = pipeline.rule(stage, name)
        is_unlisted = list(rule.limits) == ([Limit(stage.unlisted)] if stage.unlisted else [])
        fields = _with(rule.as_json(), stage.further_keys.get(name, {}))
        if untried := stage.untried(name, [each.call for each in seen.get(name, ())]):
            fields = _with(fields, {"refuses": [untried.as_json()]})
        is_needless = is_unlisted and fields.keys() <= ({"refuses"} if stage.unlisted else set())
        if (key := stage.key_of(name)) and not is_needless:
            found[key] = fields
    return found


def _with(fields: Json, further: Json) -> Json:
    """Lists are joined, the recorded items first."""
    return fields | {
        key: fields.get(key, []) + each if isinstance(each, list) else each for key, each in further.items()
    }


def _may_be_lowered(name: str, is_taken: bool) -> bool:
    overload = operators.find(name)
    if overload is None:
        return False
    return bool(operators.mutated_arguments(overload)) or (not is_taken and operators.is_composite(overload))


def _of_a_script(name: str, seen: Observation) -> Json:
    """A script holds other operators too, so only this one's presence counts, and what is wrapped around it."""
    if seen.refusal:
        return {"samples": 1, "refuses": [Limit(seen.refusal).as_json()]}
    if name in seen.operators:
        fates = (fate for step in seen.all_steps if step.call.operator == name for fate in step.fates.values())
        stops = [each.refusal for each in fates if each.refusal and each.refusal.kind not in FALLBACK_KINDS]
        return {"samples": 1, "refuses": [Limit(each).as_json() for each in stops[:1]]}
    wrappers = [{"op": each} for each in dict.fromkeys(seen.operators) if each.startswith("higher_order.")]
    is_weight = name.startswith("export.")  # the tensor inside a weight becomes a weight of its own
    return {"samples": 1, "lowerings": [present({"steps": wrappers, "returns": "unknown" if is_weight else ""})]}
