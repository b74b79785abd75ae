package dev.opcompat.report;

import org.jspecify.annotations.Nullable;

/** One size in a shape. It prints as a number or as algebra. */
public sealed interface Dimension {
    /** The same on every call. */
    record Static(long size) implements Dimension {
        @Override
        public String toString() {
            return Long.toString(size);
        }
    }

    /**
     * Chosen by the caller or by the data. Bounds are inclusive, and null where there is none.
     *
     * @param expression such as {@code 4*s0 + 1}
     */
    record Dynamic(
            String expression, @Nullable Long min, @Nullable Long max) implements Dimension {
        /** A size of which only the largest value is known, as in a {@code .pte}. */
        public static Dynamic upTo(long max) {
            return new Dynamic("up to " + max, null, max);
        }

        /** Whether the expression says no more than the range does. */
        public boolean isBareBound() {
            return max != null && expression.equals(upTo(max).expression());
        }

        @Override
        public String toString() {
            return expression;
        }
    }
}
