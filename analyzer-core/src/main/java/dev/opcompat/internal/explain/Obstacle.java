package dev.opcompat.internal.explain;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.List;

/**
 * A refusal that some calls of an operator meet.
 *
 * @param chain the operators from the saved one to the refused one
 * @param route which saved calls are lowered to the refused operator
 * @param when which of the calls that get there are refused; it reads the arguments of the refused operator
 */
public record Obstacle(Stage stage, Limit limit, List<Operator> chain, Condition route, Condition when) {
    Operator refused() {
        return chain.get(chain.size() - 1);
    }

    boolean isLowered() {
        return !refused().equals(chain.get(0));
    }

    boolean isUnrecorded() {
        return limit.kind() == FindingKind.UNRECORDED;
    }

    Severity impact() {
        return isUnrecorded() ? Severity.UNCERTAIN : stage.impactOf(limit.kind());
    }

    /** Whether every call that meets the two conditions is refused. */
    boolean isSure() {
        return limit.basis() != Limit.Basis.UNCERTAIN;
    }

    /** Whether this one stops all the calls that the other would, and so leaves it nothing to add. */
    boolean hides(Obstacle other) {
        if (!isSure() || !when.isAlways() || impact().compareTo(other.impact()) < 0) {
            return false;
        }
        return route.toString().equals(other.route.toString())
                ? !other.when.isAlways() || !other.isSure() || impact() != other.impact()
                : route.isAlways();
    }
}
