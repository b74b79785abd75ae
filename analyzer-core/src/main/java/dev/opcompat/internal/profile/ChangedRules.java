package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A profile with a user's changes. Both apply to saved calls and to what those are lowered to. The arguments of a
 * lowered call are not known, so a change with a condition makes such a call uncertain.
 *
 * @param supported converters that the user has added; they take the place of any lowering
 * @param forbidden failures of kind FORBIDDEN, by operator
 * @param defaults by operator, of the arguments that the user's conditions read
 */
record ChangedRules(
        Profile base,
        Map<Operator, Converter> supported,
        Map<Operator, List<Failure>> forbidden,
        Map<Operator, Map<String, @Nullable Object>> defaults)
        implements Profile.Rules {

    @Override
    public List<Operator> operators() {
        Set<Operator> operators = new TreeSet<>(base.operators());
        operators.addAll(supported.keySet());
        operators.addAll(forbidden.keySet());
        return List.copyOf(operators);
    }

    @Override
    public @Nullable DeviceRuntime runtime() {
        return base.runtime();
    }

    @Override
    public boolean isVouchedFor(Operator operator) {
        return supported.containsKey(operator) || base.isVouchedFor(operator);
    }

    @Override
    public Rule ruleFor(Operator operator) {
        Rule rule = base.rule(operator);
        if (supported.containsKey(operator)) {
            rule = Rule.kept(operator, rule.facts().undecomposed(), supported.get(operator));
        }
        List<Lowering> lowerings = new ArrayList<>();
        for (Lowering lowering : rule.lowerings()) {
            List<Failure> failures = remaining(lowering.failures());
            for (Operator step : lowering.operators()) {
                addLimits(step, failures);
                addBans(step, operator, false, failures);
            }
            for (Operator possible : lowering.also()) {
                addLimits(possible, failures);
                addBans(possible, operator, true, failures);
            }
            lowerings.add(lowering.withFailures(failures));
        }
        List<Failure> failures = remaining(rule.failures());
        failures.addAll(forbidden.getOrDefault(operator, List.of()));
        Map<String, @Nullable Object> allDefaults = new HashMap<>(rule.facts().defaults());
        allDefaults.putAll(defaults.getOrDefault(operator, Map.of()));
        return new Rule(
                operator, rule.facts().withDefaults(allDefaults), rule.converter(), rule.like(), lowerings, failures);
    }

    /** How a converter may fail on a call that a lowering makes, as far as the saved call tells. */
    static List<Failure> whenLoweredTo(Operator step, Converter converter) {
        List<Failure> failures = new ArrayList<>();
        for (Converter.Refusal refusal : converter.refusals()) {
            failures.add(Failure.of(step, FindingKind.CONDITION_NOT_MET, refusal.reason())
                    .asUncertain());
        }
        if (converter.staticOnly()) {
            failures.add(Failure.of(step, FindingKind.DYNAMIC_SHAPE, Converter.STATIC_ONLY)
                    .onlyWhen(Condition.DYNAMIC));
        }
        return failures;
    }

    private List<Failure> remaining(List<Failure> failures) {
        List<Failure> remaining = new ArrayList<>();
        for (Failure failure : failures) {
            List<Operator> chain = new ArrayList<>(failure.via());
            chain.add(failure.operator());
            Operator taken =
                    chain.stream().filter(supported::containsKey).findFirst().orElse(null);
            Converter converter = taken == null ? null : supported.get(taken);
            if (taken == null || converter == null || failure.kind() == FindingKind.FORBIDDEN) {
                remaining.add(failure);
            } else {
                for (Failure left : whenLoweredTo(taken, converter)) {
                    remaining.add(left.onlyWhen(left.when().and(failure.when())));
                }
            }
        }
        return remaining;
    }

    /** An entry's condition also narrows an operator that the base takes in every case. */
    private void addLimits(Operator step, List<Failure> failures) {
        Converter converter = supported.get(step);
        for (Failure limit : converter == null ? List.<Failure>of() : whenLoweredTo(step, converter)) {
            if (!failures.contains(limit)) {
                failures.add(limit);
            }
        }
    }

    private void addBans(Operator step, Operator saved, boolean onlyPossible, List<Failure> failures) {
        for (Failure ban : step.equals(saved) ? List.<Failure>of() : forbidden.getOrDefault(step, List.of())) {
            boolean sure = ban.when().isAlways() && !onlyPossible;
            failures.add(sure ? ban : ban.onlyWhen(Condition.ALWAYS).asUncertain());
        }
    }
}
