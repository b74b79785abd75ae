package dev.opcompat.internal.gate;

import dev.opcompat.report.Severity;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of a {@link dev.opcompat.Policy}.
 *
 * @param failOn null for the default, which depends on whether there is a baseline
 * @param severities by a finding's id or a whole kind, in the user's order
 */
public record Rules(
        @Nullable Severity failOn,
        Map<String, Severity> severities,
        Budgets budgets,
        @Nullable Path acceptedFile) {
    public Rules {
        severities = Collections.unmodifiableMap(new LinkedHashMap<>(severities));
    }
}
