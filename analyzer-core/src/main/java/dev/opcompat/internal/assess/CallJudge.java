package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.CallForm.Setting;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.profile.Converter;
import dev.opcompat.internal.profile.Failure;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import dev.opcompat.internal.program.Size;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Judges one call at a time by one profile.
 *
 * @param lowers false for a graph that the backend has lowered already: each call then meets its converter as it is
 * @param assumeDynamicShapes whether to take every converter to support them, as Torch-TensorRT's setting does
 */
public record CallJudge(Profile profile, boolean lowers, boolean assumeDynamicShapes) {

    private static final Condition DYNAMIC_RESULTS = Condition.parse("dynamic(outputs)");

    /** With the backend's lowering, at its default settings. */
    public static CallJudge of(Profile profile) {
        return new CallJudge(profile, true, false);
    }

    Outcome judge(CallForm form, Setting setting) {
        Rule rule = profile.rule(form.operator());
        Rule deciding = lowers ? profile.deciding(rule) : rule;
        Call own = form.in(setting).withDefaults(rule.facts().defaults());
        Call call = own.withDefaults(deciding.facts().defaults());
        Lowering lowering = lowers ? unlessUnfoldable(loweringOf(deciding, call), form, setting) : Lowering.KEPT;
        Remains remains = new Remains(form, setting, lowering, profile, lowers);

        List<Operator> start = deciding.operator().equals(rule.operator())
                ? List.of(rule.operator())
                : List.of(rule.operator(), deciding.operator());
        List<Refusal> refusals = new ArrayList<>();
        if (start.size() > 1) {
            addFailures(rule.failures(), own, start.subList(0, 1), remains, refusals);
        }
        addFailures(deciding.failures(), call, start, remains, refusals);
        addFailures(lowering.failures(), call, start, remains, refusals);
        boolean meetsConverter = lowering.kept() && remains.anything() && !lowering.stops(deciding.operator());
        Refusal ofConverter = meetsConverter ? converterRefusal(deciding, call, start) : null;
        if (ofConverter != null) {
            refusals.add(ofConverter);
        }
        addStaticOnlySteps(lowering, call, start, remains, refusals);
        if (ofConverter != null
                && lowers
                && form.isCustom()
                && setting.used() == 0
                && !form.results().isEmpty()) {
            String reason = "its result is unused, so the backend drops it unless it writes into an argument";
            refusals.remove(ofConverter);
            refusals.add(new Refusal(FindingKind.UNRECORDED, start.subList(0, 1), reason, "", true));
        }
        Doubt doubt = doubtAbout(form);
        if (doubt != null) {
            refusals.add(new Refusal(FindingKind.UNRECORDED, start.subList(0, 1), doubt.reason, "", true));
        }
        return new Outcome(
                setting,
                rule,
                deciding,
                lowering,
                remains.anything(),
                remains.liveSteps(),
                refusals.isEmpty() ? remains.readArguments() : -1,
                remains.constantResults(),
                List.copyOf(refusals));
    }

    private @Nullable Doubt doubtAbout(CallForm form) {
        if (form.doubt() != Doubt.TOO_NEW && profile.isVouchedFor(form.operator())) {
            return null;
        }
        // A runtime's kernels are compiled for each dtype, so those that were recorded say nothing of another.
        boolean rare = profile.runtime() != null && (hasRareDtype(form.values()) || hasRareDtype(form.results()));
        return rare ? Doubt.RARE_DTYPE : form.doubt();
    }

    private static boolean hasRareDtype(List<?> values) {
        for (Object value : values) {
            if (value instanceof List<?> list
                    ? hasRareDtype(list)
                    : value instanceof TensorValue tensor && isRare(tensor.dtype())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isRare(String dtype) {
        return dtype.startsWith("float8") || (dtype.startsWith("uint") && !dtype.equals("uint8"));
    }

    /** Why the call has no converter as it was saved; null if it has one. */
    @Nullable
    Refusal asSaved(CallForm form, Setting setting) {
        Rule rule = profile.rule(form.operator());
        return converterRefusal(rule, form.in(setting).withDefaults(rule.facts().defaults()), List.of(rule.operator()));
    }

    private static Lowering loweringOf(Rule rule, Call call) {
        for (Lowering lowering : rule.lowerings()) {
            if (lowering.when().holds(call)) {
                return lowering;
            }
        }
        throw new IllegalStateException("The last lowering of " + rule.operator() + " has a condition");
    }

    /** A call that was folded when it was recorded with plain numbers stays in the graph if it gets symbolic ones. */
    private Lowering unlessUnfoldable(Lowering lowering, CallForm form, Setting setting) {
        boolean folded = lowering.steps().isEmpty() && lowering.results().contains(Lowering.Nowhere.CONSTANT);
        if (!folded || form.results().isEmpty() || !(form.results().get(0) instanceof TensorValue)) {
            return lowering;
        }
        for (int position = 0; position < form.values().size(); position++) {
            Object value = form.values().get(position);
            boolean symbolic = value instanceof List<?> list
                    ? list.stream().anyMatch(Size.class::isInstance)
                    : value instanceof Size;
            if (symbolic && !setting.isConstant(position)) {
                List<Lowering.Step> steps = List.of(new Lowering.Step(form.operator(), List.of()));
                List<Lowering.Source> results = List.of(new Lowering.FromStep(0));
                List<Failure> failures = new ArrayList<>(lowering.failures());
                if (profile.rule(form.operator()).converter() == null) {
                    String reason = "it was recorded with static sizes only, where the backend folds it";
                    failures.add(Failure.of(form.operator(), FindingKind.UNRECORDED, reason));
                }
                return new Lowering(lowering.when(), false, steps, results, 1, lowering.also(), failures);
            }
        }
        return lowering;
    }

    private @Nullable Refusal converterRefusal(Rule rule, Call call, List<Operator> chain) {
        Converter converter = rule.converter();
        if (converter == null) {
            return new Refusal(FindingKind.NO_CONVERTER, chain, "", "", false);
        }
        for (Converter.Refusal refusal : converter.refusals()) {
            if (refusal.when().holds(call)) {
                return new Refusal(FindingKind.CONDITION_NOT_MET, chain, refusal.reason(), "", false);
            }
        }
        boolean refusesSizes = converter.staticOnly() && !assumeDynamicShapes && Condition.DYNAMIC.holds(call);
        return refusesSizes ? new Refusal(FindingKind.DYNAMIC_SHAPE, chain, Converter.STATIC_ONLY, "", false) : null;
    }

    /** Few recorded calls are dynamic, so a lowering that only static ones took may still be chosen for this one. */
    private void addStaticOnlySteps(
            Lowering lowering, Call call, List<Operator> start, Remains remains, List<Refusal> to) {
        if (assumeDynamicShapes || !to.isEmpty() || !Condition.DYNAMIC.holds(call)) {
            return;
        }
        for (Operator step : lowering.operators()) {
            Converter converter = profile.rule(step).converter();
            if (converter != null && converter.staticOnly() && remains.mayInclude(step)) {
                List<Operator> chain = new ArrayList<>(start);
                if (!chain.contains(step)) {
                    chain.add(step);
                }
                // A call that reduces its dynamic sizes away may do so before this step.
                boolean uncertain = !DYNAMIC_RESULTS.holds(call);
                to.add(new Refusal(FindingKind.DYNAMIC_SHAPE, chain, Converter.STATIC_ONLY, "", uncertain));
            }
        }
    }

    private void addFailures(
            List<Failure> failures, Call call, List<Operator> start, Remains remains, List<Refusal> to) {
        for (Failure failure : failures) {
            String when = applies(failure, start, remains) ? failure.when().partThatHolds(call) : null;
            if (when != null) {
                List<Operator> chain = new ArrayList<>(start);
                chain.addAll(failure.via());
                if (!chain.get(chain.size() - 1).equals(failure.operator())) {
                    chain.add(failure.operator());
                }
                String told = failure.when().isAlways() ? "" : when;
                to.add(new Refusal(failure.kind(), chain, failure.reason(), told, failure.uncertain()));
            }
        }
    }

    private boolean applies(Failure failure, List<Operator> start, Remains remains) {
        boolean ofTheCallItself = start.contains(failure.operator());
        if (ofTheCallItself && failure.kind() == FindingKind.FORBIDDEN) {
            return true;
        }
        if (!lowers || (assumeDynamicShapes && failure.kind() == FindingKind.DYNAMIC_SHAPE)) {
            return false;
        }
        if (failure.kind() == FindingKind.LOWERING_FAILS && ofTheCallItself) {
            return remains.anything() || !remains.isKept();
        }
        return remains.mayInclude(failure.operator());
    }
}
