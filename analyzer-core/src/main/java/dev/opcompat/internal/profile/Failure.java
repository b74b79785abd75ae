package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.report.FindingKind;
import java.util.List;

/**
 * A way in which a saved call fails on a backend.
 *
 * @param when a condition on the saved call
 * @param operator the one that fails: the saved operator, or one that it is lowered to
 * @param via the operators between the two
 * @param reason a clause, or an error's text; empty if the kind says it all
 * @param uncertain whether calls that meet the condition went both ways
 */
public record Failure(
        Condition when, Operator operator, List<Operator> via, FindingKind kind, String reason, boolean uncertain) {

    public Failure {
        via = List.copyOf(via);
    }

    /** One that always happens. */
    public static Failure of(Operator operator, FindingKind kind, String reason) {
        return new Failure(Condition.ALWAYS, operator, List.of(), kind, reason, kind == FindingKind.UNRECORDED);
    }

    public Failure onlyWhen(Condition condition) {
        return new Failure(condition, operator, via, kind, reason, uncertain);
    }

    /** The same calls, failing in another way. */
    Failure as(FindingKind otherKind, String otherReason) {
        return new Failure(when, operator, via, otherKind, otherReason, uncertain);
    }

    public Failure asUncertain() {
        return new Failure(when, operator, via, kind, reason, true);
    }
}
