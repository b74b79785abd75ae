package dev.opcompat.internal.condition;

import org.jspecify.annotations.Nullable;

/** What a lowering does not say about one of its steps. A term that depends on it is itself unknown. */
public enum Unknown {
    ANYTHING,
    /** A value or shape that is fixed when the program is exported. */
    STATIC;

    /** Python's {@code and}, or with {@code decisive} its {@code or}, of two answers that may be unknown. */
    static Object joined(@Nullable Object soFar, @Nullable Object next, boolean decisive) {
        if (decides(soFar, decisive) || decides(next, decisive)) {
            return decisive;
        }
        return soFar instanceof Unknown || next instanceof Unknown ? ANYTHING : (Object) !decisive;
    }

    static boolean decides(@Nullable Object answer, boolean decisive) {
        return !(answer instanceof Unknown) && Boolean.TRUE.equals(answer) == decisive;
    }

    static Object negated(@Nullable Object answer) {
        return answer instanceof Unknown ? ANYTHING : (Object) !Boolean.TRUE.equals(answer);
    }
}
