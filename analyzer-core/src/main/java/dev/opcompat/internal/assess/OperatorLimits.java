package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.explain.AnyCall;
import dev.opcompat.internal.explain.Obstacle;
import dev.opcompat.internal.explain.Obstacles;
import dev.opcompat.internal.explain.TypeLimits;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.profile.Failure;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a profile says of one operator with no program at hand. A call of which nothing is known is taken through the
 * stages, down every lowering that it may get. Those into another dialect are left to {@link TypeLimits}.
 */
final class OperatorLimits {
    private final Profile profile;
    private final Operator saved;
    private final CallForm unknown;
    private final Set<Operator> lowersTo = new LinkedHashSet<>();
    private final Set<Operator> rarelyLowersTo = new LinkedHashSet<>();
    private final Obstacles obstacles;
    private final List<Condition> passing = new ArrayList<>();
    private boolean isKept;
    private boolean isTranslated;

    private OperatorLimits(Profile profile, Operator saved) {
        this.profile = profile;
        this.saved = saved;
        this.unknown = AnyCall.formOf(saved, profile);
        this.obstacles = new Obstacles(profile, saved);
    }

    static OnBackend of(Profile profile, Operator operator) {
        OperatorLimits found = new OperatorLimits(profile, operator);
        boolean mayPass = profile.takes(found.unknown.dialect()) && found.mayPass(found.unknown, 0, Condition.ALWAYS);
        if (mayPass && found.isTranslated) {
            TypeLimits.addTo(found.obstacles, profile, operator);
        }
        // These come last, or a convolution would seem to be lowered mainly to what complex numbers need.
        found.lowersTo.addAll(found.rarelyLowersTo);
        found.lowersTo.remove(operator);
        boolean converted = found.isKept && DispatchFailures.hasConverter(profile, operator);
        return found.obstacles.answer(mayPass, converted, List.copyOf(found.lowersTo));
    }

    /**
     * Of an operator that only some calls are lowered to: a sentence on what sets this call apart from those that pass,
     * and one on its own values. Empty if no argument does.
     */
    static String whyThisCall(Profile profile, Operator operator, Call call) {
        OperatorLimits found = new OperatorLimits(profile, operator);
        found.mayPass(
                CallForm.partial(Dialect.ATEN, CallForm.Lineage.saved(operator), List.of(), List.of()),
                0,
                Condition.ALWAYS);
        Condition taken = profile.stages().get(0).rule(operator).lowerings().stream()
                .map(Lowering::condition)
                .filter(when -> when.holds(call))
                .findFirst()
                .orElse(Condition.ALWAYS);
        if (found.passing.isEmpty() || found.passing.contains(taken)) {
            return "";
        } else if (!taken.isAlways()) {
            Condition met = Condition.recorded(Objects.requireNonNull(taken.partThatHolds(call)));
            return "That happens when " + met.inWords() + ". " + met.factsOf(call);
        }
        List<String> settings = call.arguments().keySet().stream()
                .filter(name ->
                        Call.leaves(call.arguments().get(name)).stream().noneMatch(TensorValue.class::isInstance))
                .toList();
        Map<String, List<Condition>> byMiss = new LinkedHashMap<>();
        for (Condition branch : found.passing) {
            branch.nearMisses(call).stream()
                    .filter(miss -> List.of(miss.split("[ ,]+", -1)).stream().anyMatch(settings::contains))
                    .forEach(miss -> byMiss.computeIfAbsent(miss, unused -> new ArrayList<>())
                            .add(branch));
        }
        // What several ways through have in common is least likely to be a coincidence of the recorded calls.
        return byMiss.entrySet().stream()
                .max(Comparator.comparingLong(each -> found.passing.stream()
                        .filter(branch -> branch.inWords().contains(each.getKey()))
                        .count()))
                .map(each -> "The backend takes such a call if " + each.getKey() + ". "
                        + each.getValue().get(0).factsOf(call))
                .orElse("");
    }

    /** From the stage at this position on. {@code chosen} says which saved calls come this way. */
    private boolean mayPass(CallForm form, int position, Condition chosen) {
        if (position == profile.stages().size()) {
            return true;
        }
        Stage stage = profile.stages().get(position);
        Call call = AnyCall.callOf(form);
        boolean isSpared = profile.stage(stage.settings().sparesFor())
                .filter(later -> later.rule(form.operator()).limits().stream()
                        .noneMatch(each -> each.when().isAlways()))
                .isPresent();
        boolean isPassedBy = unknown.dialect() != Dialect.ATEN && !stage.admits(form.dialect());
        if (stage.dialect() != form.dialect() || isPassedBy || isSpared || isIgnored(stage, form)) {
            return mayPass(form, position + 1, chosen);
        }
        isKept |= stage.settings().converts() && form.operator().equals(saved);
        Rule rule = stage.rule(form.operator());
        boolean isBanned = addLimits(stage, rule.bans(), form, call, chosen) != null;
        Limit sure = addLimits(stage, limitsOf(stage, rule), form, call, chosen);
        if (sure != null) {
            // What a delegate leaves must still pass the stages after it.
            if (stage.settings().partition() != null && stage.impactOf(sure.kind()) == Severity.FALLBACK) {
                mayPass(form, position + 1, chosen);
            }
            return false;
        } else if (stage.settings().partition() != null
                || (stage.settings().converts() && profile.vouchedFor().contains(form.operator()))) {
            return !isBanned;
        }
        Operator like = rule.like();
        if (like != null) {
            lowersTo.add(like);
            return mayPass(
                            form.renamed(form.dialect(), like)
                                    .with(form.lineage().then(List.of(like))),
                            position,
                            chosen)
                    && !isBanned;
        }
        boolean alwaysFails = addFailures(rule, form, call, chosen);
        return lowered(form, call, position, rule, chosen) && !alwaysFails && !isBanned;
    }

    /** What a stage refuses of any operator is about tensors, which only an operator with a schema is known to have. */
    private List<Limit> limitsOf(Stage stage, Rule rule) {
        boolean hasSchema = Catalog.bundled().find(saved).isPresent();
        Stream<Limit> general =
                stage.limits().stream().filter(each -> hasSchema && each.basis() != Limit.Basis.UNCERTAIN);
        return Stream.concat(rule.limits().stream(), general).toList();
    }

    private static boolean isIgnored(Stage stage, CallForm form) {
        return !stage.settings().ignores().isEmpty()
                && (form.semantics().bookkeeping() || form.operator().isPython());
    }

    private boolean lowered(CallForm form, Call call, int position, Rule rule, Condition chosen) {
        Stage stage = profile.stages().get(position);
        boolean mayPass = false;
        List<Lowering> possible = AnyCall.possibleLowerings(rule, call);
        for (Lowering lowering : possible) {
            Condition route = obstacles.routeTo(lowering, possible);
            Condition when = chosen.and(route);
            boolean isUsual = !obstacles.isRare(route);
            if (!lowering.becomes().isEmpty()) {
                mayPass |= mayPass(form.renamed(stage.gives(), Operator.parse(lowering.becomes())), position + 1, when);
            } else if (lowering.kept() || stage.gives() != stage.dialect()) {
                isTranslated |= !lowering.kept();
                mayPass |= mayPass(form, position + 1, when) && isUsual;
            } else {
                Set<Operator> steps = obstacles.isRare(when) ? rarelyLowersTo : lowersTo;
                lowering.also().forEach(name -> steps.add(Operator.parse(name)));
                boolean allPass = true;
                for (CallForm step : Conversion.by(profile).stepsOf(stage, lowering, form)) {
                    steps.add(step.operator());
                    allPass &= mayPass(step, position + 1, when);
                }
                mayPass |= allPass && isUsual;
                if (allPass && position == 0) {
                    passing.add(lowering.condition());
                }
            }
        }
        return mayPass;
    }

    /** Gives the one that every such call meets; null if there is none. */
    private @Nullable Limit addLimits(Stage stage, List<Limit> all, CallForm form, Call call, Condition chosen) {
        for (Limit limit : all) {
            boolean holds = limit.when().holds(call);
            if (stage.impactOf(limit.kind()) != Severity.WARNING
                    && (holds || limit.when().isUndecided(call))) {
                obstacles.add(new Obstacle(
                        stage, limit, form.lineage().chain(), chosen, holds ? Condition.ALWAYS : limit.when()));
            }
            if (holds && limit.basis() != Limit.Basis.UNCERTAIN && stage.impactOf(limit.kind()) != Severity.WARNING) {
                return limit;
            } else if (holds && limit.kind() == FindingKind.UNRECORDED) {
                return limit;
            }
        }
        return null;
    }

    /** Says whether one of them is sure for every call. */
    private boolean addFailures(Rule rule, CallForm form, Call call, Condition chosen) {
        boolean always = false;
        for (Failure failure : rule.failures()) {
            Limit limit = failure.limit();
            Optional<Stage> stage = profile.stage(failure.stage());
            if (stage.isPresent() && failure.via().stream().noneMatch(profile.vouchedFor()::contains)) {
                List<Operator> chain =
                        form.lineage().then(List.of(failure.operator())).chain();
                obstacles.add(new Obstacle(stage.get(), limit, chain, chosen.and(limit.when()), Condition.ALWAYS));
                always |= limit.when().holds(call) && limit.basis() != Limit.Basis.UNCERTAIN;
            }
        }
        return always;
    }
}
