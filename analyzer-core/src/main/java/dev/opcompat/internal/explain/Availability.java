package dev.opcompat.internal.explain;

import dev.opcompat.report.Explanation.Limit;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.Severity;
import java.util.List;

/** Whether a model can use an operator on a backend, in the words that every table and chart has for it. */
public enum Availability {
    YES("yes"),
    PARTLY("partly"),
    FALLS_BACK("falls back"),
    BLOCKED("blocked"),
    UNKNOWN("unknown"),
    /** The operator belongs to a kind of file that the backend does not read. */
    NOT_APPLICABLE("n/a");

    private final String label;

    Availability(String label) {
        this.label = label;
    }

    public static Availability of(Support support, List<Limit> limits) {
        return switch (support) {
            case SUPPORTED -> YES;
            case CONDITIONAL -> PARTLY;
            case UNSUPPORTED -> hasCommon(limits, Severity.FALLBACK) ? FALLS_BACK : BLOCKED;
            case UNRECORDED -> limits.isEmpty() ? NOT_APPLICABLE : UNKNOWN;
        };
    }

    /** Whether calls that real models make can block a program, though this word does not say so. */
    public boolean understates(List<Limit> limits) {
        return (this == PARTLY || this == FALLS_BACK) && hasCommon(limits, Severity.BLOCKED);
    }

    public String label() {
        return label;
    }

    private static boolean hasCommon(List<Limit> limits, Severity impact) {
        return limits.stream().anyMatch(limit -> !limit.rare() && limit.impact() == impact);
    }
}
