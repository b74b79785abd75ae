package dev.opcompat.internal.diff;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works on sizes as they are printed, such as {@code 4*s0 + 1}, which is all that a snapshot file has of them. */
final class Symbols {
    /** A name that is neither a function nor one of sympy's constants. */
    private static final Pattern SYMBOL =
            Pattern.compile("(?<![\\w.])(?!(?:True|False|oo|int_oo|nan)\\b)[A-Za-z_]\\w*+(?!\\()");

    /** What torch.export allows a derived input size to be. */
    private static final Pattern LINEAR =
            Pattern.compile("(?:([1-9]\\d{0,8})\\*)?[A-Za-z_]\\w*(?: ([-+]) (\\d{1,18}))?");

    private static final Pattern COMMUTATIVE_CALL = Pattern.compile("(max|min)\\((.*)\\)");
    private static final int MAX_SORTED_LENGTH = 2000;

    private Symbols() {}

    static List<String> in(String expression) {
        return SYMBOL.matcher(expression).results().map(MatchResult::group).toList();
    }

    /** The distance between the values that a size can take: 4 for {@code 4*s0 + 1}. */
    static long step(String expression) {
        Matcher linear = LINEAR.matcher(expression);
        return linear.matches() && linear.group(1) != null ? Long.parseLong(linear.group(1)) : 1;
    }

    /** The value of the one symbol at which a size is the given one: 2 for {@code 4*s0 + 1} and 9. Null if unknown. */
    static @Nullable Long solve(String expression, long size) {
        Matcher linear = LINEAR.matcher(expression);
        if (!linear.matches() || in(expression).isEmpty()) {
            return null;
        }
        long offset = linear.group(2) == null ? 0 : Long.parseLong(linear.group(2) + linear.group(3));
        return (size - offset) / step(expression);
    }

    /** Renames the symbols, then sorts terms and factors anew, since sympy had ordered them by the old names. */
    static String renamed(String expression, UnaryOperator<String> names) {
        String renamed =
                SYMBOL.matcher(expression).replaceAll(symbol -> Matcher.quoteReplacement(names.apply(symbol.group())));
        return renamed.length() > MAX_SORTED_LENGTH ? renamed : sorted(renamed);
    }

    private static String sorted(String expression) {
        for (String sign : List.of(", ", " <= ", " >= ", " < ", " > ", " == ", " != ")) {
            List<String> sides = split(expression, sign);
            if (sides.size() > 1) {
                return String.join(sign, sides.stream().map(Symbols::sorted).toList());
            }
        }
        List<String> terms = new ArrayList<>();
        for (String added : split(expression, " + ")) {
            List<String> parts = split(added, " - ");
            for (int i = 0; i < parts.size(); i++) {
                String part = parts.get(i);
                boolean negated = i == 0 && part.startsWith("-") && !divides(part);
                terms.add((i > 0 || negated ? " - " : " + ") + sortedProduct(negated ? part.substring(1) : part));
            }
        }
        terms.sort(Comparator.comparing((String term) -> in(term).isEmpty()).thenComparing(Comparator.naturalOrder()));
        String sum = String.join("", terms);
        return (sum.startsWith(" - ") ? "-" : "") + sum.substring(" + ".length());
    }

    private static String sortedProduct(String term) {
        if (divides(term) || split(term, "**").size() > 1) {
            return sortedInsideParentheses(term);
        }
        return String.join(
                "*",
                split(term, "*").stream().map(Symbols::sortedFactor).sorted().toList());
    }

    private static String sortedFactor(String factor) {
        Matcher call = COMMUTATIVE_CALL.matcher(factor);
        if (!call.matches()) {
            return sortedInsideParentheses(factor);
        }
        List<String> operands = split(call.group(2), ", ").stream()
                .map(Symbols::sorted)
                .sorted()
                .toList();
        return call.group(1) + "(" + String.join(", ", operands) + ")";
    }

    private static String sortedInsideParentheses(String text) {
        StringBuilder out = new StringBuilder();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '(' && depth++ == 0) {
                out.append(text, start, i + 1);
                start = i + 1;
            } else if (text.charAt(i) == ')' && --depth == 0) {
                out.append(sorted(text.substring(start, i)));
                start = i;
            }
        }
        return out.append(text, start, text.length()).toString();
    }

    private static boolean divides(String term) {
        return split(term, "/").size() > 1 || split(term, "%").size() > 1;
    }

    /** Splits outside parentheses only. */
    private static List<String> split(String text, String separator) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            depth += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
            if (depth == 0 && i >= start && text.startsWith(separator, i)) {
                parts.add(text.substring(start, i));
                start = i + separator.length();
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
