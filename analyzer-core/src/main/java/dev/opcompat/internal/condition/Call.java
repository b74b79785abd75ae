package dev.opcompat.internal.condition;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call as conditions see it. A value is null, a Boolean, Long, Double or String, a {@link TensorValue}, a symbolic
 * size, an {@link Opaque}, or a list of values.
 *
 * @param arguments by schema name, in schema order
 * @param defaults for the arguments that the call leaves out
 * @param used a bit for each result that the program reads; the last bit stands for all further ones
 * @param written whether the result is a view that the program goes on to change in place
 */
public record Call(
        Map<String, @Nullable Object> arguments,
        Map<String, @Nullable Object> defaults,
        List<@Nullable Object> results,
        long used,
        boolean written) {

    /** A value that conditions can only ask the kind of, such as a complex number or a nested graph. */
    public static final class Opaque {
        private final String kind;

        public Opaque(String kind) {
            this.kind = kind;
        }

        String kind() {
            return kind;
        }
    }

    /** The bit that stands for a position in a mask such as {@link #used}. */
    public static long bit(int position) {
        return 1L << Math.min(position, Long.SIZE - 1);
    }

    public Call withDefaults(Map<String, @Nullable Object> others) {
        return new Call(arguments, others, results, used, written);
    }
}
