package dev.opcompat.report;

import java.util.Locale;

/**
 * A tensor that running the program changes in place.
 *
 * @param name an attribute's path or an input's name
 */
public record Mutation(Kind kind, String name) {
    /** What the tensor is to the program. */
    public enum Kind {
        INPUT,
        PARAMETER,
        BUFFER,
        CONSTANT;

        /** The spelling in reports and JSON. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
