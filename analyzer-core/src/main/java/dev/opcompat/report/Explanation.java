package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;
import java.util.Locale;

/**
 * What backends do with one operator, whatever the program.
 *
 * @param schema empty unless it is an ATen or prims operator
 */
public record Explanation(Operator operator, String schema, List<OnBackend> backends) {

    public Explanation {
        backends = List.copyOf(backends);
    }

    /** How far a backend takes an operator's real-valued calls. Complex ones appear among the limits. */
    public enum Support {
        SUPPORTED,
        CONDITIONAL,
        UNSUPPORTED,
        UNRECORDED;

        /** The spelling in reports and JSON. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One backend's part.
     *
     * @param converted whether some calls reach a converter as they are
     * @param lowersTo every operator that some call is lowered to
     * @param limits the calls that it does not take
     */
    public record OnBackend(
            String backend, Support support, boolean converted, List<Operator> lowersTo, List<Limit> limits) {

        public OnBackend {
            lowersTo = List.copyOf(lowersTo);
            limits = List.copyOf(limits);
        }
    }

    /**
     * One way to fail.
     *
     * @param when in the condition language of profiles; empty for every call
     * @param operator the one that fails, after lowering
     * @param reason a sentence
     */
    public record Limit(String when, FindingKind kind, Operator operator, String reason) {}
}
