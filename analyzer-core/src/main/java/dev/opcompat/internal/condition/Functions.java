package dev.opcompat.internal.condition;

import dev.opcompat.internal.program.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions of the condition language. One that asks about a tensor takes the first, if it is given a list. */
final class Functions {
    static final List<String> OF_TWO = List.of("size", "divides", "tensor");
    static final List<String> OF_ONE = List.of(("kind dtype dtypes shape shapes rank ranks numel len min max mixed"
                    + " dynamic complex floating constant trainable channels_last strided used"
                    + " constants from_data product symbols varying")
            .split(" "));

    /** Stand for a size that a lowering computes from dynamic ones, in a way that was not recorded. */
    private static final Size SOME_SIZE = new Size.Symbolic("Symbol('computed')", 2L, Map.of());

    private static final Size SOME_SIZE_FROM_DATA = new Size.Symbolic("Symbol('counted')", null, Map.of());

    private Functions() {}

    static @Nullable Object apply(String function, @Nullable Object value, @Nullable Object second, Call call) {
        return switch (function) {
            case "used" -> call.partial() ? Unknown.ANYTHING : (Object) isUsed(value, call);
            case "dynamic" -> dynamic(value);
            case "varying" -> varying(value);
            case "product" -> product(value);
            case "tensor" -> tensor(value, second);
            default ->
                value instanceof Unknown || second instanceof Unknown
                        ? Unknown.ANYTHING
                        : ofKnown(function, value, second);
        };
    }

    private static @Nullable Object ofKnown(String function, @Nullable Object value, @Nullable Object second) {
        return switch (function) {
            case "kind" -> kind(value);
            case "len" -> value instanceof List<?> list ? (Object) (long) list.size() : null;
            case "min", "max" -> extreme(Call.leaves(value), function.equals("max") ? 1 : -1);
            case "mixed" -> mixed(Call.leaves(value));
            case "divides" -> divides(value, second);
            case "symbols" ->
                Call.leaves(value).stream().filter(Size.class::isInstance).count();
            default -> {
                List<TensorValue> tensors = tensors(value);
                boolean mayHoldSome = tensors.isEmpty()
                        && value instanceof List
                        && Call.leaves(value).contains(Unknown.ANYTHING);
                yield mayHoldSome ? Unknown.ANYTHING : ofTensors(function, tensors, second);
            }
        };
    }

    private static @Nullable Object ofTensors(String function, List<TensorValue> tensors, @Nullable Object dim) {
        TensorValue first = tensors.isEmpty() ? null : tensors.get(0);
        return switch (function) {
            case "dtypes", "shapes", "ranks" -> each(function.substring(0, function.length() - 1), tensors);
            case "complex", "trainable", "channels_last", "strided", "from_data" ->
                Arithmetic.combine("in", true, each(function, tensors));
            case "constant" -> first != null && !each(function, tensors).contains(false);
            case "constants" -> tensors.stream().filter(TensorValue::constant).toList();
            case "floating" -> first == null ? (Object) false : property(function, first);
            case "size" -> first == null ? null : Arithmetic.item(property("shape", first), dim);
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
        Object shape = tensor.shape();
        return switch (name) {
            case "dtype" -> tensor.dtype();
            case "complex" -> tensor.dtype() instanceof String dtype ? dtype.startsWith(name) : Unknown.ANYTHING;
            case "floating" -> tensor.dtype() instanceof String dtype ? dtype.contains("float") : Unknown.ANYTHING;
            case "shape" -> shape instanceof Size ? Unknown.ANYTHING : shape;
            case "rank" -> shape instanceof List<?> sizes ? (Object) (long) sizes.size() : Unknown.ANYTHING;
            case "from_data" -> sizesIn(tensor).stream().anyMatch(Functions::isFromData);
            case "constant" -> tensor.constant();
            case "trainable" -> tensor.trainable();
            case "channels_last" -> tensor.channelsLast();
            case "strided" -> tensor.strided();
            default -> shape instanceof List<?> sizes ? elements(sizes) : Unknown.ANYTHING;
        };
    }

    private static List<TensorValue> tensors(@Nullable Object value) {
        List<TensorValue> tensors = new ArrayList<>();
        for (Object leaf : Call.leaves(value)) {
            if (leaf instanceof TensorValue tensor) {
                tensors.add(tensor);
            }
        }
        return tensors;
    }

    private static boolean isUsed(@Nullable Object position, Call call) {
        return position instanceof Long index
                && index >= 0
                && index < call.results().size()
                && (call.used() & Call.bit(index.intValue())) != 0;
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

    private static @Nullable Object elements(List<?> sizes) {
        Object product = 1L;
        for (Object size : sizes) {
            product = Arithmetic.combine("*", product, size);
        }
        return product;
    }

    /** Unlike a tensor's number of elements, it is a symbolic size if a factor is. */
    private static @Nullable Object product(@Nullable Object value) {
        List<@Nullable Object> factors = Call.leaves(value);
        factors.removeIf(Long.valueOf(1)::equals);
        if (factors.stream().allMatch(Long.class::isInstance)) {
            return elements(factors);
        }
        return factors.size() == 1 ? factors.get(0) : varying(value);
    }

    /** A constant, unless a lowering makes it the result of a step. */
    private static Object tensor(@Nullable Object dtype, @Nullable Object shape) {
        Object sizes = Call.mapLeaves(
                shape,
                size -> size instanceof Long || size instanceof Size || size instanceof Unknown
                        ? size
                        : Unknown.STATIC);
        Object known = sizes instanceof Long || sizes == null ? Unknown.STATIC : sizes;
        return new TensorValue(dtype instanceof String ? dtype : Unknown.ANYTHING, known).placed(true, false);
    }

    private static @Nullable Object extreme(List<@Nullable Object> values, int direction) {
        if (values.stream().anyMatch(Unknown.class::isInstance)) {
            return Unknown.ANYTHING;
        }
        Object extreme = null;
        for (Object value : values) {
            if (!Arithmetic.isNumber(value)) {
                return null;
            }
            if (extreme == null || direction * Arithmetic.number(value) > direction * Arithmetic.number(extreme)) {
                extreme = value;
            }
        }
        return extreme;
    }

    private static Object mixed(List<@Nullable Object> values) {
        Object same = true;
        for (Object value : values) {
            same = Unknown.joined(same, Arithmetic.same(value, values.get(0)), false);
        }
        return Unknown.negated(same);
    }

    /** Pairs the divisors with the last sizes. */
    private static Object divides(@Nullable Object divisors, @Nullable Object sizes) {
        if (!(divisors instanceof List<?> these && sizes instanceof List<?> those) || these.size() > those.size()) {
            return false;
        }
        Object all = true;
        for (long at = -these.size(); at < 0; at++) {
            Object divisor = Arithmetic.item(these, at);
            Object rest = Arithmetic.combine("%", Arithmetic.item(those, at), divisor);
            all = Unknown.joined(
                    all, Unknown.joined(Arithmetic.same(divisor, 1L), Arithmetic.same(rest, 0L), true), false);
        }
        return all;
    }

    private static Object dynamic(@Nullable Object value) {
        Object dynamic = false;
        for (Object size : sizesIn(value)) {
            dynamic = Unknown.joined(dynamic, size == Unknown.ANYTHING ? size : (Object) (size instanceof Size), true);
        }
        return dynamic;
    }

    /** Some size that is dynamic if the value is. */
    private static Object varying(@Nullable Object value) {
        Object dynamic = dynamic(value);
        if (Boolean.TRUE.equals(dynamic)) {
            return sizesIn(value).stream().anyMatch(Functions::isFromData) ? SOME_SIZE_FROM_DATA : SOME_SIZE;
        }
        return dynamic instanceof Unknown ? dynamic : Unknown.STATIC;
    }

    static boolean isStandIn(@Nullable Object size) {
        return SOME_SIZE.equals(size) || SOME_SIZE_FROM_DATA.equals(size);
    }

    private static boolean isFromData(@Nullable Object size) {
        return size instanceof Size.Symbolic symbolic && symbolic.hint() == null;
    }

    /** The leaves, with its sizes in the place of each tensor. */
    static List<@Nullable Object> sizesIn(@Nullable Object value) {
        return Call.leaves(Call.mapLeaves(value, leaf -> leaf instanceof TensorValue tensor ? tensor.shape() : leaf));
    }
}
