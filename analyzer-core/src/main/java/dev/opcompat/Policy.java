package dev.opcompat;

import dev.opcompat.internal.gate.PolicyText;
import dev.opcompat.report.Severity;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a check refuses.
 *
 * @param failOn the least severity that fails; null for {@code uncertain}, or with a baseline {@code fallback}
 * @param severities the severity to assume for a finding's id, or for a whole kind such as {@code training-mode}
 * @param acceptedFile a YAML file of findings that do not fail, each with a reason; null for none
 */
public record Policy(
        @Nullable Severity failOn,
        Map<String, Severity> severities,
        Budgets budgets,
        @Nullable Path acceptedFile) {

    /** The default threshold, and nothing else. */
    public static final Policy DEFAULT = new Policy(null, Map.of(), Budgets.NONE, null);

    public Policy {
        severities = Collections.unmodifiableMap(new LinkedHashMap<>(severities));
    }

    /**
     * Reads a policy as options spell it, in any letter case.
     *
     * @param severities each as {@code ID=SEVERITY}
     * @throws OpcompatException if a value cannot be understood
     */
    public static Policy parse(
            @Nullable String failOn, List<String> severities, Budgets budgets, @Nullable Path acceptedFile) {
        Severity threshold = failOn == null ? null : PolicyText.severity(failOn);
        return new Policy(threshold, PolicyText.severities(severities), budgets, acceptedFile);
    }

    /**
     * Limits that each program must keep, whatever the baseline says. Null is no limit.
     *
     * @param maxParameters in elements
     * @param maxBytes of parameters, buffers and constants together
     * @param maxEngines on each backend that builds engines
     * @param minCoverage the share of calls that such a backend supports, from 0 to 1
     * @param forbiddenOperators as saved, in any spelling; a name with no overload means each of them
     */
    public record Budgets(
            @Nullable Long maxParameters,
            @Nullable Long maxBytes,
            @Nullable Long maxEngines,
            @Nullable Double minCoverage,
            List<String> forbiddenOperators) {

        /** No limit at all. */
        public static final Budgets NONE = new Budgets(null, null, null, null, List.of());

        public Budgets {
            forbiddenOperators = List.copyOf(forbiddenOperators);
        }

        /**
         * Reads limits as people write them: {@code 25M}, {@code 100MiB}, {@code 3}, {@code 95%}.
         *
         * @throws OpcompatException if a value cannot be understood
         */
        public static Budgets parse(
                @Nullable String maxParameters,
                @Nullable String maxBytes,
                @Nullable String maxEngines,
                @Nullable String minCoverage,
                List<String> forbiddenOperators) {
            return new Budgets(
                    maxParameters == null ? null : PolicyText.count(maxParameters, "parameters"),
                    maxBytes == null ? null : PolicyText.bytes(maxBytes),
                    maxEngines == null ? null : PolicyText.count(maxEngines, "engines"),
                    minCoverage == null ? null : PolicyText.share(minCoverage),
                    forbiddenOperators);
        }
    }
}
