package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a backend turns a saved call into before it looks for converters.
 *
 * @param when a condition on the saved call
 * @param kept whether the call reaches the backend as it is; it then has no steps
 * @param steps in execution order; none if the call is dropped or folded
 * @param results where each result of the saved call comes from
 * @param repeatedFrom for a call with a list of results: the steps from this index on are repeated for each result,
 *     and only the first result is listed; otherwise the number of steps
 * @param also further operators that some calls meeting the condition were lowered to
 * @param failures those that come with this lowering alone
 */
public record Lowering(
        Condition when,
        boolean kept,
        List<Step> steps,
        List<Source> results,
        int repeatedFrom,
        List<Operator> also,
        List<Failure> failures) {

    public static final Lowering KEPT =
            new Lowering(Condition.ALWAYS, true, List.of(), List.of(), 0, List.of(), List.of());

    /** One lowered call. Constant inputs are left out. */
    public record Step(Operator operator, List<Source> inputs) {}

    /** Where a value comes from. */
    public sealed interface Source {}

    /** An earlier step, by index. */
    public record FromStep(int index) implements Source {}

    /** Every value in one argument of the saved call. */
    public record FromArgument(String name) implements Source {}

    /** A result that needs no step. */
    public enum Nowhere implements Source {
        /** The backend computes it ahead of time. */
        CONSTANT,
        /** The recorded call left it unused. */
        UNRECORDED
    }

    /** The source of any result; one that the recording lacks is taken to need the last step. */
    public Source result(int index) {
        Source source = results.isEmpty() ? Nowhere.UNRECORDED : results.get(Math.min(index, results.size() - 1));
        return source == Nowhere.UNRECORDED && !steps.isEmpty() ? new FromStep(steps.size() - 1) : source;
    }

    /** The distinct operators of the steps, in order, without getitem. */
    public Set<Operator> operators() {
        Set<Operator> operators = new LinkedHashSet<>();
        for (Step step : steps) {
            operators.add(step.operator());
        }
        operators.remove(Operator.GETITEM);
        return operators;
    }

    /** Whether any step reads this argument of the saved call. */
    public boolean mentions(String argument) {
        for (Step step : steps) {
            for (Source input : step.inputs()) {
                if (input instanceof FromArgument read && read.name().equals(argument)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a failure of its own says what stops a kept call, which "no converter" would only repeat. */
    public boolean stops(Operator saved) {
        for (Failure failure : failures) {
            if (kept && failure.operator().equals(saved) && failure.when().isAlways() && !failure.uncertain()) {
                return true;
            }
        }
        return false;
    }

    Lowering withFailures(List<Failure> others) {
        return new Lowering(when, kept, steps, results, repeatedFrom, also, List.copyOf(others));
    }
}
