package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A backend that is a list of operators, behind another profile's lowering: an operator on the list is taken as it is,
 * and any other passes if all that it is lowered to is on the list.
 *
 * @param lowers whether anything is lowered at all; if not, the base gives only the operators' facts
 */
record ListedRules(Profile base, boolean lowers, Listing listing) implements Profile.Rules {

    /** Which operators a backend takes. */
    interface Listing {
        @Nullable
        Converter converterFor(Operator operator);

        /** Those that the base may not have heard of. */
        Set<Operator> named();
    }

    @Override
    public List<Operator> operators() {
        Set<Operator> operators = new TreeSet<>(base.operators());
        operators.addAll(listing.named());
        return List.copyOf(operators);
    }

    @Override
    public boolean isVouchedFor(Operator operator) {
        return listing.named().contains(operator);
    }

    @Override
    public Rule ruleFor(Operator operator) {
        Rule rule = base.rule(operator);
        Converter converter = listing.converterFor(operator);
        if (converter != null || !lowers) {
            return Rule.kept(operator, rule.facts().undecomposed(), converter);
        }
        List<Lowering> lowerings = new ArrayList<>();
        for (Lowering lowering : rule.lowerings()) {
            lowerings.add(lowering.withFailures(failuresOf(lowering)));
        }
        // What the base's own backend lacks is beside the point here; what stops the lowering itself is not.
        List<Failure> failures = new ArrayList<>();
        for (Failure failure : rule.failures()) {
            if (failure.kind() == FindingKind.LOWERING_FAILS || failure.kind() == FindingKind.UNRECORDED) {
                failures.add(failure);
            }
        }
        return new Rule(operator, rule.facts(), null, rule.like(), lowerings, failures);
    }

    private List<Failure> failuresOf(Lowering lowering) {
        List<Failure> failures = new ArrayList<>();
        for (Operator step : lowering.operators()) {
            Converter converter = listing.converterFor(step);
            if (converter == null) {
                failures.add(Failure.of(step, FindingKind.NO_CONVERTER, ""));
            } else {
                failures.addAll(ChangedRules.whenLoweredTo(step, converter));
            }
        }
        for (Operator possible : lowering.also()) {
            if (listing.converterFor(possible) == null) {
                failures.add(Failure.of(possible, FindingKind.NO_CONVERTER, "").asUncertain());
            }
        }
        return failures;
    }
}
