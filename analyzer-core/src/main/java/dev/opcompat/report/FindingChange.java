package dev.opcompat.report;

import java.util.Locale;

/**
 * A finding that appeared, went away, or changed in reach.
 *
 * @param finding the later side's, or the earlier side's if it is fixed
 * @param byProfile whether it comes from a change to the profile, rather than to the program
 */
public record FindingChange(Kind kind, Snapshot.Entry finding, int callsBefore, int callsAfter, boolean byProfile) {
    /** How it changed. */
    public enum Kind {
        NEW,
        /** It is more severe, or affects more calls. */
        WORSE,
        /** It is less severe, or affects fewer calls. */
        BETTER,
        FIXED;

        /** The spelling in reports and JSON. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether it is new or worse. */
    public boolean regression() {
        return kind == Kind.NEW || kind == Kind.WORSE;
    }
}
