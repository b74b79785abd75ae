package dev.opcompat.internal.condition;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A call as conditions see it. A value is null, a Boolean, Long, Double or String, a {@link TensorValue}, a symbolic
 * size, an {@link Opaque}, an {@link Unknown}, or a list of values.
 *
 * @param arguments by schema name, in schema order
 * @param others the further names that a term may read: the defaults of arguments that the call leaves out, {@code
 *     written}, {@code returned}, {@code repeated}, and while it is being lowered the results of the steps so far
 * @param used a bit for each result that the program reads; the last bit stands for all further ones
 * @param partial whether all but the given arguments and other names is unknown
 */
public record Call(
        Map<String, @Nullable Object> arguments,
        Map<String, @Nullable Object> others,
        List<@Nullable Object> results,
        long used,
        boolean partial) {

    /** For a term that reads nothing of a call. */
    public static final Call NONE = new Call(Map.of(), Map.of(), List.of(), 0, false);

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

    /** With further names that a term may read. An argument of the same name hides one. */
    public Call with(Map<String, Object> more) {
        if (more.isEmpty()) {
            return this;
        }
        Map<String, @Nullable Object> all = new HashMap<>(more);
        all.putAll(others);
        return new Call(arguments, all, results, used, partial);
    }

    /** The bit that stands for a position in a mask such as {@link #used}. */
    public static long bit(int position) {
        return 1L << Math.min(position, Long.SIZE - 1);
    }

    /** The value itself, or all that is inside it if it is a list. */
    public static List<@Nullable Object> leaves(@Nullable Object value) {
        List<@Nullable Object> leaves = new ArrayList<>();
        if (value instanceof List<?> list) {
            for (Object item : list) {
                leaves.addAll(leaves(item));
            }
        } else {
            leaves.add(value);
        }
        return leaves;
    }

    /** The value with each of its leaves replaced, in order. */
    public static @Nullable Object mapLeaves(@Nullable Object value, UnaryOperator<@Nullable Object> change) {
        if (!(value instanceof List<?> list)) {
            return change.apply(value);
        }
        List<@Nullable Object> items = new ArrayList<>(list.size());
        for (Object item : list) {
            items.add(mapLeaves(item, change));
        }
        return items;
    }

    @Nullable
    Object variable(String name) {
        if (arguments.containsKey(name)) {
            return arguments.get(name);
        } else if (others.containsKey(name)) {
            return others.get(name);
        } else if (name.equals("unknown")) {
            return Unknown.STATIC;
        } else if (partial) {
            return Unknown.ANYTHING;
        }
        return switch (name) {
            case "inputs" -> new ArrayList<>(arguments.values());
            case "outputs" -> results;
            case "output" -> Arithmetic.item(results, 0L);
            case "written", "returned", "repeated" -> false;
            default -> null;
        };
    }
}
