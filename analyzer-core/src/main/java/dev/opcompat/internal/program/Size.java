package dev.opcompat.internal.program;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tensor's extent along one axis, or the value of a symbolic scalar. It prints as a number or as algebra. */
public sealed interface Size {
    /** The values that it can take. */
    Range range();

    /** Known when the program was exported. */
    record Static(long value) implements Size {
        @Override
        public Range range() {
            return new Range(value, value);
        }

        @Override
        public String toString() {
            return Long.toString(value);
        }
    }

    /** Known only when the program runs. Few sizes are ever shown, so the expression is parsed on first use. */
    final class Symbolic implements Size {
        private final String source;
        private final @Nullable Long hint;
        private final Map<String, Range> declaredRanges;
        private @Nullable Expression expression;

        /**
         * Wraps an expression as the file has it.
         *
         * @param declaredRanges by symbol or expression; not copied, since files list them after the graph
         */
        public Symbolic(String source, @Nullable Long hint, Map<String, Range> declaredRanges) {
            this.source = source;
            this.hint = hint;
            this.declaredRanges = declaredRanges;
        }

        /** An equal one that is another object. */
        public Symbolic copy() {
            return new Symbolic(source, hint, declaredRanges);
        }

        public Expression expression() {
            Expression parsed = expression;
            if (parsed == null) {
                parsed = ExpressionParser.parse(source);
                expression = parsed;
            }
            return parsed;
        }

        /** Its value for the example inputs; null if it depends on tensor data. */
        public @Nullable Long hint() {
            return hint;
        }

        @Override
        public Range range() {
            return Interval.of(expression(), declaredRanges).toRange();
        }

        /** Readable algebra, such as {@code 4*s0 + 1}. */
        @Override
        public String toString() {
            return ExpressionPrinter.print(expression());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Symbolic that && source.equals(that.source);
        }

        @Override
        public int hashCode() {
            return source.hashCode();
        }
    }
}
