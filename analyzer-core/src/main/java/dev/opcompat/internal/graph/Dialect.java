package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import java.util.Locale;

/** The set of operators that a call belongs to. A stage meets the calls of one dialect. */
public enum Dialect {
    ATEN,
    /** The kernels and delegates of a device's runtime, such as {@code aten.add.out}. */
    KERNELS,
    ONNX;

    /** As a profile writes it; ATen if it writes none. */
    public static Dialect named(String name) {
        return name.isEmpty() ? ATEN : valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** Of a call that a file or a user names by this operator. A kernel cannot be told from an {@code out} overload. */
    public static Dialect of(Operator operator) {
        return operator.overload().isEmpty() && (operator.namespace() + ".").startsWith("onnx.") ? ONNX : ATEN;
    }
}
