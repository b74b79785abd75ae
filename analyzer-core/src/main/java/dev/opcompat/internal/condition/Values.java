package dev.opcompat.internal.condition;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Comparison, arithmetic and indexing, with Python's meaning: {@code True == 1}, {@code 2 == 2.0}, {@code x[-1]}. */
final class Values {
    private Values() {}

    static @Nullable Object combine(String sign, @Nullable Object left, @Nullable Object right) {
        return switch (sign) {
            case "==" -> same(left, right);
            case "!=" -> !same(left, right);
            case "in" -> contains(right, left);
            case "not in" -> !contains(right, left);
            case "<" -> number(left) < number(right);
            case "<=" -> number(left) <= number(right);
            case ">" -> number(left) > number(right);
            case ">=" -> number(left) >= number(right);
            default -> arithmetic(sign, left, right);
        };
    }

    static boolean isNumber(@Nullable Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    /** NaN, for which no ordering holds, if it is no number. */
    static double number(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    static boolean same(@Nullable Object left, @Nullable Object right) {
        if (left instanceof List<?> these && right instanceof List<?> those) {
            boolean same = these.size() == those.size();
            for (int i = 0; same && i < these.size(); i++) {
                same = same(these.get(i), those.get(i));
            }
            return same;
        }
        return isNumber(left) ? number(left) == number(right) : Objects.equals(left, right);
    }

    private static boolean contains(@Nullable Object items, @Nullable Object wanted) {
        if (items instanceof List<?> list) {
            for (Object item : list) {
                if (same(item, wanted)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static @Nullable Object arithmetic(String sign, @Nullable Object left, @Nullable Object right) {
        double x = number(left);
        double y = number(right);
        double result = switch (sign) {
            case "+" -> x + y;
            case "-" -> x - y;
            case "*" -> x * y;
            default -> x - y * Math.floor(x / y);
        };
        if (Double.isNaN(result)) {
            return null;
        }
        return left instanceof Double || right instanceof Double ? (Object) result : (Object) (long) result;
    }

    static @Nullable Object item(@Nullable Object items, @Nullable Object index) {
        if (items instanceof List<?> list && index instanceof Long at && at >= -list.size() && at < list.size()) {
            return list.get((int) (at < 0 ? at + list.size() : at));
        }
        return null;
    }

    static @Nullable Object slice(@Nullable Object items, @Nullable Object start, @Nullable Object stop) {
        if (!(items instanceof List<?> list)) {
            return null;
        }
        int from = bound(start, 0, list.size());
        return list.subList(from, Math.max(from, bound(stop, list.size(), list.size())));
    }

    private static int bound(@Nullable Object given, int otherwise, int size) {
        return given instanceof Long at ? (int) Math.max(0, Math.min(size, at < 0 ? at + size : at)) : otherwise;
    }

    /** The value itself, or all that is inside it if it is a list. */
    static List<@Nullable Object> leaves(@Nullable Object value) {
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
}
