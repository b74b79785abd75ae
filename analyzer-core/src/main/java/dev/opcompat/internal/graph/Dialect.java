package dev.opcompat.internal.graph;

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
}
