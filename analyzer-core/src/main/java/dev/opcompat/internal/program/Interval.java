package dev.opcompat.internal.program;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Interval arithmetic: bounds that hold every value of an expression, though they may not be the tightest. */
record Interval(double low, double high) {
    private static final Interval ANY = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** Doubles count exactly up to here. Old files write 2^63 - 2 for "no limit", which lies beyond. */
    private static final double EXACT_LIMIT = 0x1p53;

    static Interval of(Expression expression, Map<String, Range> declared) {
        Range range = declared.get(ExpressionPrinter.print(expression));
        if (range != null) {
            Long min = range.min();
            Long max = range.max();
            return new Interval(
                    min == null || min <= -EXACT_LIMIT ? ANY.low : (double) min,
                    max == null || max >= EXACT_LIMIT ? ANY.high : (double) max);
        }
        if (expression instanceof Expression.Literal literal) {
            return ofNumber(literal.text());
        }
        if (!(expression instanceof Expression.Call call)) {
            return ANY;
        }
        Interval result = of(call.operands().get(0), declared);
        if (call.operands().size() == 1) {
            return result.apply(call.function());
        }
        for (Expression operand : call.operands().subList(1, call.operands().size())) {
            result = result.apply(call.function(), of(operand, declared));
        }
        return result;
    }

    private static Interval ofNumber(String text) {
        try {
            double value = Double.parseDouble(text);
            return new Interval(value, value);
        } catch (NumberFormatException e) {
            return ANY;
        }
    }

    Range toRange() {
        return new Range(bound(Math.floor(low)), bound(Math.ceil(high)));
    }

    private static @Nullable Long bound(double value) {
        return Math.abs(value) < EXACT_LIMIT ? Long.valueOf((long) value) : null;
    }

    private Interval apply(String function) {
        return switch (function) {
            case "ToFloat" -> this;
            case "floor", "FloorToInt" -> new Interval(Math.floor(low), Math.floor(high));
            case "ceiling", "CeilToInt" -> new Interval(Math.ceil(low), Math.ceil(high));
            case "TruncToInt" -> new Interval(truncate(low), truncate(high));
            default -> ANY;
        };
    }

    private Interval apply(String function, Interval other) {
        return switch (function) {
            case "Add" -> new Interval(low + other.low, high + other.high);
            case "Mul" ->
                spanning(
                        times(low, other.low), times(low, other.high), times(high, other.low), times(high, other.high));
            case "TrueDiv", "IntTrueDiv", "FloatTrueDiv", "Rational" -> dividedBy(other);
            case "FloorDiv", "CleanDiv" -> dividedBy(other).apply("floor");
            case "Mod", "PythonMod" -> other.low > 0 ? new Interval(0, other.high - 1) : ANY;
            case "Pow", "PowByNatural" ->
                low >= 0 && other.low >= 0 && other.low == other.high
                        ? new Interval(Math.pow(low, other.low), Math.pow(high, other.low))
                        : ANY;
            case "Max" -> new Interval(Math.max(low, other.low), Math.max(high, other.high));
            case "Min" -> new Interval(Math.min(low, other.low), Math.min(high, other.high));
            default -> ANY;
        };
    }

    private Interval dividedBy(Interval divisor) {
        if (!(divisor.low > 0)) {
            return ANY;
        }
        return new Interval(
                low / (low < 0 ? divisor.low : divisor.high), high / (high < 0 ? divisor.high : divisor.low));
    }

    private static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    /** An infinite bound stands for some finite number, so zero times it is zero. */
    private static double times(double a, double b) {
        return a == 0 || b == 0 ? 0 : a * b;
    }

    private static Interval spanning(double a, double b, double c, double d) {
        return new Interval(Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
    }
}
