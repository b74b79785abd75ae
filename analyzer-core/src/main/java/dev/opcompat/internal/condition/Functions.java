package dev.opcompat.internal.condition;

import dev.opcompat.internal.program.Size;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of the condition language. One that asks about a tensor takes the first, if it is given a list. */
final class Functions {
    static final List<String> OF_TWO = List.of("size", "divides");
    static final List<String> OF_ONE = List.of(
            "kind dtype dtypes shape shapes rank ranks numel len min max mixed dynamic complex floating constant trainable channels_last used"
                    .split(" "));

    private Functions() {}

    static @Nullable Object apply(String function, @Nullable Object value, @Nullable Object second, Call call) {
        return switch (function) {
            case "used" -> value instanceof Long index && isUsed(index, call);
            case "kind" -> kind(value);
            case "len" -> value instanceof List<?> list ? (Object) (long) list.size() : null;
            case "min", "max" -> extreme(Values.leaves(value), function.equals("max") ? 1 : -1);
            case "mixed" -> isMixed(Values.leaves(value));
            case "divides" -> divides(value, second);
            case "dynamic" -> isDynamic(value);
            default -> ofTensors(function, tensors(value), second);
        };
    }

    private static @Nullable Object ofTensors(String function, List<TensorValue> tensors, @Nullable Object dim) {
        TensorValue first = tensors.isEmpty() ? null : tensors.get(0);
        return switch (function) {
            case "dtypes", "shapes", "ranks" -> each(function.substring(0, function.length() - 1), tensors);
            case "complex", "trainable", "channels_last" ->
                each(function, tensors).contains(true);
            case "constant" -> first != null && !each(function, tensors).contains(false);
            case "floating" -> first != null && first.dtype().contains("float");
            case "size" -> first == null ? null : Values.item(first.shape(), dim);
            default -> first == null ? null : property(function, first);
        };
    }

    private static List<@Nullable Object> each(String property, List<TensorValue> tensors) {
        List<@Nullable Object> values = new ArrayList<>(tensors.size());
        for (TensorValue tensor : tensors) {
            values.add(property(property, tensor));
        }
        return values;
    }

    private static @Nullable Object property(String name, TensorValue tensor) {
        return switch (name) {
            case "dtype" -> tensor.dtype();
            case "shape" -> tensor.shape();
            case "rank" -> (long) tensor.shape().size();
            case "complex" -> tensor.dtype().startsWith("complex");
            case "constant" -> tensor.constant();
            case "trainable" -> tensor.trainable();
            case "channels_last" -> tensor.channelsLast();
            default -> product(tensor.shape());
        };
    }

    private static List<TensorValue> tensors(@Nullable Object value) {
        List<TensorValue> tensors = new ArrayList<>();
        for (Object leaf : Values.leaves(value)) {
            if (leaf instanceof TensorValue tensor) {
                tensors.add(tensor);
            }
        }
        return tensors;
    }

    private static boolean isUsed(long index, Call call) {
        return index >= 0 && index < call.results().size() && (call.used() & Call.bit((int) index)) != 0;
    }

    private static String kind(@Nullable Object value) {
        if (value instanceof Call.Opaque opaque) {
            return opaque.kind();
        } else if (value instanceof TensorValue) {
            return "tensor";
        } else if (value instanceof Size) {
            return "symbolic";
        } else if (value instanceof List) {
            return "list";
        } else if (value instanceof Boolean) {
            return "bool";
        } else if (value instanceof Number) {
            return value instanceof Long ? "int" : "float";
        }
        return value == null ? "none" : "string";
    }

    private static @Nullable Object product(List<Object> sizes) {
        Object product = 1L;
        for (Object size : sizes) {
            product = Values.combine("*", product, size);
        }
        return product;
    }

    private static @Nullable Object extreme(List<@Nullable Object> values, int direction) {
        Object extreme = null;
        for (Object value : values) {
            if (!Values.isNumber(value)) {
                return null;
            }
            if (extreme == null || direction * Values.number(value) > direction * Values.number(extreme)) {
                extreme = value;
            }
        }
        return extreme;
    }

    private static boolean isMixed(List<@Nullable Object> values) {
        for (Object value : values) {
            if (!Values.same(value, values.get(0))) {
                return true;
            }
        }
        return false;
    }

    /** Pairs the divisors with the last sizes. */
    private static boolean divides(@Nullable Object divisors, @Nullable Object sizes) {
        if (!(divisors instanceof List<?> these && sizes instanceof List<?> those) || these.size() > those.size()) {
            return false;
        }
        for (long at = -these.size(); at < 0; at++) {
            Object divisor = Values.item(these, at);
            if (!Values.same(divisor, 1L) && !Values.same(Values.combine("%", Values.item(those, at), divisor), 0L)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDynamic(@Nullable Object value) {
        if (value instanceof List<?> list) {
            for (Object item : list) {
                if (isDynamic(item)) {
                    return true;
                }
            }
        }
        return value instanceof TensorValue tensor ? isDynamic(tensor.shape()) : value instanceof Size;
    }
}
