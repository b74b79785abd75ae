package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.Doubt;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what one stage does with a call. Equal calls in equal places are judged once. */
public final class Legalizer {
    /**
     * What a stage does with the calls of one form in one context.
     *
     * @param expansion null if the call goes on as it is
     * @param ignored whether the stage neither takes nor refuses it
     * @param unknown whether nobody knows what the stage lowers it to
     * @param channelsLast whether its result is; null if that depends on an argument that a lowering left open
     */
    public record Judgement(
            CallForm.Context context,
            List<Refusal> refusals,
            @Nullable Expansion expansion,
            boolean ignored,
            boolean unknown,
            @Nullable Boolean channelsLast) {}

    private final Conversion conversion;
    private final Profile profile;
    private final Stage stage;
    private final boolean isFirst;
    private final boolean isAfterConverting;
    private final IdentityHashMap<CallForm, List<Judgement>> known = new IdentityHashMap<>();

    public Legalizer(Conversion conversion, Stage stage) {
        this.conversion = conversion;
        this.profile = conversion.profile();
        this.stage = stage;
        int position = profile.stages().indexOf(stage);
        int converting = profile.stages().indexOf(profile.converting());
        this.isFirst = position == (conversion.lowers() ? 0 : converting);
        this.isAfterConverting = position > converting;
    }

    public Judgement judge(CallForm form, CallForm.Context context) {
        List<Judgement> judgements = known.computeIfAbsent(form, unused -> new ArrayList<>(1));
        for (Judgement judgement : judgements) {
            if (judgement.context().isSame(context)) {
                return judgement;
            }
        }
        judgements.add(judgeAnew(form, context));
        return judgements.get(judgements.size() - 1);
    }

    /** Whether some call of the operator passes. */
    boolean hasEntryFor(Operator operator) {
        return stage.rule(operator).limits().stream()
                .noneMatch(limit -> limit.when().isAlways());
    }

    Refusal refusal(Limit limit, List<Operator> chain) {
        return Reasons.refusal(profile, stage, limit, chain, Reasons.Evidence.NONE);
    }

    private Judgement judgeAnew(CallForm saved, CallForm.Context context) {
        List<Refusal> refusals = new ArrayList<>();
        CallForm form = saved;
        Rule rule = stage.rule(form.operator());
        Call call = form.in(context).with(stage.variables());
        String ignores = stage.settings().ignores();
        if (!ignores.isEmpty() && Condition.recorded(ignores).holds(call)) {
            return new Judgement(context, List.of(), null, true, false, false);
        }
        addDoubt(form, refusals);
        addBans(form, rule, call, refusals);
        Operator like = rule.like();
        if (like != null) {
            addLimit(form, rule.limits(), call, refusals);
            form = form.renamed(form.dialect(), like).with(form.lineage().then(List.of(like)));
            rule = stage.rule(like);
            call = form.in(context).with(stage.variables());
            addBans(form, rule, call, refusals);
        }
        boolean unknown = false;
        if (!isVouchedFor(form)) {
            int before = refusals.size();
            addForeseen(form, refusals);
            addLimit(form, rule.limits(), call, refusals);
            unknown = refusals.stream().skip(before).anyMatch(each -> each.kind() == FindingKind.UNRECORDED);
            if (refusals.stream().noneMatch(Refusal::isSure)) {
                addLimit(form, stage.limits(), call, refusals);
            }
        }
        Expansion expansion = new Expander(profile, stage, form, call).expand(rule, like != null);
        return new Judgement(context, List.copyOf(refusals), expansion, false, unknown, givesChannelsLast(rule, call));
    }

    private static @Nullable Boolean givesChannelsLast(Rule rule, Call call) {
        Condition when = rule.channelsLast();
        if (when == null) {
            return false;
        }
        return when.isUndecided(call) ? null : Boolean.valueOf(when.holds(call));
    }

    /**
     * A user's word for an operator also covers all that it would have been lowered to. The converting stage has the
     * user's own conditions for it. What that stage leaves to a runtime's kernels must still run there.
     */
    private boolean isVouchedFor(CallForm form) {
        List<Operator> chain = form.lineage().chain();
        boolean coversItself = isAfterConverting
                && Dialect.of(form.lineage().chain().get(0)) == Dialect.ATEN
                && !profile.buildsEngines();
        int end = coversItself ? chain.size() : chain.size() - 1;
        return chain.subList(Math.min(end, coversItself ? 0 : 1), end).stream()
                .anyMatch(profile.vouchedFor()::contains);
    }

    private void addDoubt(CallForm form, List<Refusal> to) {
        Doubt doubt = form.lineage().doubt();
        boolean isAnswered = doubt != Doubt.TOO_NEW && profile.vouchedFor().contains(form.operator());
        if (isFirst && doubt != null && !isAnswered) {
            to.add(refusal(Limit.unrecorded(doubt.reason()), form.lineage().chain()));
        }
    }

    private void addBans(CallForm form, Rule rule, Call call, List<Refusal> to) {
        for (Limit ban : rule.bans()) {
            addLimit(form, List.of(ban), call, to);
        }
    }

    private void addForeseen(CallForm form, List<Refusal> to) {
        for (CallForm.Foreseen each : form.lineage().foreseen()) {
            boolean isAnswered = profile.vouchedFor().contains(form.lineage().last());
            if (each.stage().equals(stage.name()) && !isAnswered && !isAssumedAway(each.kind())) {
                Limit.Basis basis = each.uncertain() ? Limit.Basis.UNCERTAIN : Limit.Basis.RECORDED;
                Limit limit = new Limit(Condition.ALWAYS, each.kind(), each.reason(), "", "", basis);
                to.add(Reasons.refusal(
                        profile, stage, limit, form.lineage().chain(), Reasons.Evidence.ofSaved(each.when())));
            }
        }
    }

    /** The first limit that surely holds, or else the first that may. */
    private void addLimit(CallForm form, List<Limit> limits, Call call, List<Refusal> to) {
        Refusal doubtful = null;
        for (Limit limit : limits) {
            boolean isDeclared = limit.basis() == Limit.Basis.DECLARED;
            boolean isPossible = form.is(CallForm.Mark.POSSIBLE);
            String when = limit.when().partThatHolds(call);
            boolean mayHold = when != null || isInDoubt(form, limit, call);
            if (!mayHold || (isPossible && !isDeclared) || isAssumedAway(limit.kind())) {
                continue;
            }
            Limit found = when == null || isPossible ? limit.asUncertain() : limit;
            Reasons.Evidence evidence =
                    new Reasons.Evidence("", limit.when().isAlways() || when == null ? "" : when, call);
            Refusal refusal = isUnusedCustom(form, call, limit)
                    ? refusal(
                            Limit.unrecorded(Reasons.UNUSED_CUSTOM),
                            form.lineage().chain())
                    : Reasons.refusal(profile, stage, found, form.lineage().chain(), evidence);
            if (refusal.isSure()) {
                to.add(refusal);
                return;
            }
            doubtful = doubtful == null ? refusal : doubtful;
        }
        if (doubtful != null) {
            to.add(doubtful);
        }
    }

    /** A lowering may leave an argument open. That counts if all else about the call is as a kernel refuses it. */
    private static boolean isInDoubt(CallForm form, Limit limit, Call call) {
        if (limit.basis() == Limit.Basis.DECLARED) {
            return limit.when().isUndecided(call);
        }
        return limit.kind() == FindingKind.KERNEL_REFUSES
                && !form.is(CallForm.Mark.PARTIAL)
                && limit.when().holdsInPart(call);
    }

    private boolean isUnusedCustom(CallForm form, Call call, Limit limit) {
        boolean isUnused =
                conversion.lowers() && call.used() == 0 && !form.results().isEmpty();
        return isUnused && Semantics.isCustom(form.lineage().last()) && limit.kind() != FindingKind.FORBIDDEN;
    }

    private boolean isAssumedAway(FindingKind kind) {
        return conversion.assumeDynamicShapes() && kind == FindingKind.DYNAMIC_SHAPE;
    }
}
