package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What backends do with one operator, whatever the program.
 *
 * @param schema empty unless it is an ATen or prims operator
 */
public record Explanation(Operator operator, String schema, List<OnBackend> backends) {

    public Explanation {
        backends = List.copyOf(backends);
    }

    /** How far a backend takes the calls that real models make. A {@link Limit#rare} limit does not lower it. */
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
     * @param limits the calls that it does not take: the common limits first, and the worst first
     * @param recipe a rewrite that may get around the common limits; null if none is proven on this backend
     */
    public record OnBackend(
            String backend,
            Support support,
            boolean converted,
            List<Operator> lowersTo,
            List<Limit> limits,
            @Nullable Recipe recipe) {
        /** With no recipe. */
        public OnBackend(
                String backend, Support support, boolean converted, List<Operator> lowersTo, List<Limit> limits) {
            this(backend, support, converted, lowersTo, limits, null);
        }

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
     * @param impact whether such a call blocks its program or falls back; uncertain if that was not recorded
     * @param rare whether real models seldom make such a call, as with complex numbers or an empty tensor
     * @param summary the condition and the reason together, in words
     */
    public record Limit(
            String when,
            FindingKind kind,
            Operator operator,
            String reason,
            Severity impact,
            boolean rare,
            String summary) {
        /** A common one, whose impact is not known. */
        public Limit(String when, FindingKind kind, Operator operator, String reason) {
            this(when, kind, operator, reason, Severity.UNCERTAIN, false, reason);
        }
    }
}
