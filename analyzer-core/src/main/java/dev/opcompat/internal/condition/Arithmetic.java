package dev.opcompat.internal.condition;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Comparison, arithmetic and indexing, with Python's meaning: {@code True == 1}, {@code 2 == 2.0}, {@code x[-1]}. */
final class Arithmetic {
    private Arithmetic() {}

    static @Nullable Object combine(String sign, @Nullable Object left, @Nullable Object right) {
        if (left instanceof Unknown || right instanceof Unknown) {
            boolean computes = "+-*%".contains(sign) && left != Unknown.ANYTHING && right != Unknown.ANYTHING;
            return computes ? Unknown.STATIC : Unknown.ANYTHING;
        }
        return switch (sign) {
            case "==" -> same(left, right);
            case "!=" -> Unknown.negated(same(left, right));
            case "in" -> contains(right, left);
            case "not in" -> Unknown.negated(contains(right, left));
            case "<" -> number(left) < number(right);
            case "<=" -> number(left) <= number(right);
            case ">" -> number(left) > number(right);
            case ">=" -> number(left) >= number(right);
            default -> computed(sign, left, right);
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

    /** A Boolean, or unknown. */
    static Object same(@Nullable Object left, @Nullable Object right) {
        if (left instanceof List<?> these && right instanceof List<?> those) {
            Object same = these.size() == those.size();
            for (int i = 0; !Boolean.FALSE.equals(same) && i < these.size(); i++) {
                same = Unknown.joined(same, same(these.get(i), those.get(i)), false);
            }
            return same;
        } else if (left instanceof Unknown || right instanceof Unknown) {
            return Unknown.ANYTHING;
        }
        return isNumber(left) ? number(left) == number(right) : Objects.equals(left, right);
    }

    private static Object contains(@Nullable Object items, @Nullable Object wanted) {
        Object found = false;
        for (Object item : items instanceof List<?> list ? list : List.of()) {
            found = Unknown.joined(found, same(item, wanted), true);
        }
        return found;
    }

    private static @Nullable Object computed(String sign, @Nullable Object left, @Nullable Object right) {
        if (sign.equals("+") && left instanceof List<?> these && right instanceof List<?> those) {
            List<@Nullable Object> both = new ArrayList<>(these);
            both.addAll(those);
            return both;
        }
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
        return items instanceof Unknown || index instanceof Unknown ? Unknown.ANYTHING : null;
    }

    static @Nullable Object slice(@Nullable Object items, @Nullable Object start, @Nullable Object stop) {
        if (items instanceof Unknown || start instanceof Unknown || stop instanceof Unknown) {
            return Unknown.ANYTHING;
        }
        if (!(items instanceof List<?> list)) {
            return null;
        }
        int from = bound(start, 0, list.size());
        return list.subList(from, Math.max(from, bound(stop, list.size(), list.size())));
    }

    private static int bound(@Nullable Object given, int otherwise, int size) {
        return given instanceof Long at ? (int) Math.max(0, Math.min(size, at < 0 ? at + size : at)) : otherwise;
    }
}
