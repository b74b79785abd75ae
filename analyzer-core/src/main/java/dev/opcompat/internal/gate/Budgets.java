package dev.opcompat.internal.gate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits that each program must keep, whatever the baseline says. Null is no limit.
 *
 * @param maxParameters in elements
 * @param minCoverage from 0 to 1
 */
public record Budgets(
        @Nullable Long maxParameters,
        @Nullable Long maxBytes,
        @Nullable Long maxEngines,
        @Nullable Double minCoverage,
        List<String> forbiddenOperators) {
    public static final Budgets NONE = new Budgets(null, null, null, null, List.of());

    public Budgets {
        forbiddenOperators = List.copyOf(forbiddenOperators);
    }
}
