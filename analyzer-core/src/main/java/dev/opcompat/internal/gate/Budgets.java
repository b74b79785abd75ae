package dev.opcompat.internal.gate;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits that each program must keep. Null is no limit.
 *
 * @param maxParameters in elements
 * @param minCoverage from 0 to 1
 * @param maxGrowth how many times the baseline's bytes a program may have, so at least 1
 */
public record Budgets(
        @Nullable Long maxParameters,
        @Nullable Long maxBytes,
        @Nullable Long maxEngines,
        @Nullable Double minCoverage,
        List<String> forbiddenOperators,
        @Nullable BigDecimal maxGrowth) {
    public static final Budgets NONE = new Budgets(null, null, null, null, List.of(), null);

    public Budgets {
        forbiddenOperators = List.copyOf(forbiddenOperators);
    }
}
