package dev.opcompat.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One input or output.
 *
 * @param name its name in the graph
 * @param path where the caller puts or finds it, such as {@code batch['ids']} or {@code output[0]}
 * @param dtype a tensor's element type; otherwise null
 * @param shape a tensor's sizes; otherwise empty
 * @param symbol a symbolic scalar's expression and range; otherwise null
 * @param value a constant, as a Python literal; otherwise null
 */
public record ValueSpec(
        String name,
        String path,
        Kind kind,
        @Nullable String dtype,
        List<Dimension> shape,
        @Nullable Dimension symbol,
        @Nullable String value) {

    public ValueSpec {
        shape = List.copyOf(shape);
    }

    /** What sort of value it is. */
    public enum Kind {
        TENSOR("tensor"),
        SYM_INT("symInt"),
        SYM_FLOAT("symFloat"),
        SYM_BOOL("symBool"),
        /** Fixed when the program was exported: a number, a string, a boolean or None. */
        CONSTANT("constant"),
        OBJECT("object");

        private final String id;

        Kind(String id) {
            this.id = id;
        }

        /** The spelling in JSON. */
        public String id() {
            return id;
        }
    }

    /** In short: {@code float32[s0, 3]}, {@code symInt 2*s0} or {@code 'fast'}. */
    public String summary() {
        if (dtype != null) {
            return dtype + shape;
        }
        if (value != null) {
            return value;
        }
        return symbol == null ? kind.id() : kind.id() + " " + symbol;
    }
}
