package dev.opcompat.internal.explain;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.UsualCalls;
import dev.opcompat.internal.fix.OperatorRecipes;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.StageSettings;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.Recipe;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that may stop the calls of one operator on one backend, and what that comes to. */
public final class Obstacles {
    private final Profile profile;
    private final Operator operator;
    private final UsualCalls usual;
    private final Map<String, Boolean> rareByText = new HashMap<>();
    private final List<Obstacle> all = new ArrayList<>();

    public Obstacles(Profile profile, Operator operator) {
        this.profile = profile;
        this.operator = operator;
        this.usual = AnyCall.usualFor(operator);
    }

    public void add(Obstacle obstacle) {
        all.add(obstacle);
    }

    /** Whether real models seldom make a call that meets the condition. */
    public boolean isRare(Condition condition) {
        return !condition.isAlways()
                && rareByText.computeIfAbsent(condition.toString(), unused -> usual.neverMeet(condition));
    }

    /**
     * Which calls get a lowering, given that the first whose condition holds applies. The earlier conditions make it
     * longer to read, so they are named only for the last lowering, or if they leave this one no usual call.
     */
    public Condition routeTo(Lowering lowering, List<Lowering> all) {
        Condition own = lowering.condition();
        if (all.size() == 1 || isRare(own)) {
            return all.size() == 1 ? Condition.ALWAYS : own;
        }
        Condition exact = own;
        for (Lowering earlier : all.subList(0, all.indexOf(lowering))) {
            exact = isRare(earlier.condition())
                    ? exact
                    : exact.and(earlier.condition().negated());
        }
        return own.isAlways() || isRare(exact) ? exact : own;
    }

    /**
     * The backend's part of an explanation.
     *
     * @param mayPass whether some lowering of a usual call ends without a refusal that holds for all
     */
    public OnBackend answer(boolean mayPass, boolean converted, List<Operator> lowersTo) {
        List<Obstacle> sure = all.stream()
                .filter(each -> each.isSure() && each.when().isAlways())
                .toList();
        List<Obstacle> telling = all.stream()
                .filter(each -> sure.stream().noneMatch(other -> other.hides(each)))
                .toList();
        Support support = support(telling.stream().filter(each -> !isRare(each)).toList(), mayPass);
        boolean needsCompany = support == Support.UNSUPPORTED && isInAPattern();
        List<Explanation.Limit> limits = limits(telling, needsCompany);
        return new OnBackend(
                profile.id(),
                needsCompany ? Support.CONDITIONAL : support,
                converted,
                lowersTo,
                limits,
                recipe(limits));
    }

    private Support support(List<Obstacle> common, boolean mayPass) {
        if (common.stream().anyMatch(Obstacle::isUnrecorded) || (all.isEmpty() && !mayPass)) {
            return Support.UNRECORDED;
        }
        List<Condition> refused = common.stream()
                .filter(each ->
                        each.isSure() && (!each.isLowered() || each.when().isAlways()))
                .map(each -> each.route().and(each.when()))
                .toList();
        if (!mayPass || usual.alwaysMeetOneOf(refused)) {
            return Support.UNSUPPORTED;
        }
        return common.isEmpty() ? Support.SUPPORTED : Support.CONDITIONAL;
    }

    /** Whether some stage takes it together with other calls, whatever it would say of it alone. */
    private boolean isInAPattern() {
        return profile.stages().stream()
                .flatMap(stage -> stage.settings().patterns().stream())
                .anyMatch(pattern -> pattern.refuses() == null && isIn(pattern.match()));
    }

    private boolean isIn(StageSettings.Match match) {
        return match.operators().contains(operator.toString())
                || Stream.concat(match.operands().values().stream(), Stream.ofNullable(match.reader()))
                        .anyMatch(this::isIn);
    }

    /** The dtypes that an operator was not recorded with are mostly ones that PyTorch does not take for it either. */
    private boolean isRare(Obstacle obstacle) {
        UsualCalls there = obstacle.isLowered() ? usual.lowered() : usual;
        return isRare(obstacle.route())
                || there.neverMeet(obstacle.when())
                || (obstacle.isUnrecorded() && !obstacle.when().isAlways());
    }

    /** The common ones first, and the worst first. Refusals that differ only in operator and route are one limit. */
    private List<Explanation.Limit> limits(List<Obstacle> obstacles, boolean needsCompany) {
        Map<List<Object>, List<Obstacle>> alike = new LinkedHashMap<>();
        for (Obstacle each : obstacles) {
            List<Object> key = List.of(
                    each.limit().kind(),
                    each.limit().reason(),
                    each.when().toString(),
                    each.impact(),
                    each.isSure(),
                    each.isLowered(),
                    isRare(each.route()),
                    isRare(each));
            alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(each);
        }
        Map<String, Explanation.Limit> bySummary = new LinkedHashMap<>();
        for (List<Obstacle> group : alike.values()) {
            Explanation.Limit limit = new LimitWords(profile, usual, group, isRare(group.get(0))).limit(needsCompany);
            bySummary.merge(limit.summary(), limit, (first, second) -> first.rare() ? second : first);
        }
        return bySummary.values().stream()
                .sorted(Comparator.comparing(Explanation.Limit::rare)
                        .thenComparing(Explanation.Limit::impact, Comparator.reverseOrder()))
                .toList();
    }

    private @Nullable Recipe recipe(List<Explanation.Limit> limits) {
        return limits.stream()
                .filter(limit -> !limit.rare() && limit.impact() != Severity.UNCERTAIN)
                .findFirst()
                .flatMap(worst ->
                        OperatorRecipes.of(operator, profile, worst.impact(), usual.are(UsualCalls.Trait.COMPLEX)))
                .orElse(null);
    }
}
