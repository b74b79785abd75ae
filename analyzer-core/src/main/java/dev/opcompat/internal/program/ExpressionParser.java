package dev.opcompat.internal.program;

import dev.opcompat.internal.program.Expression.Call;
import dev.opcompat.internal.program.Expression.Literal;
import dev.opcompat.internal.program.Expression.Symbol;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads both forms that PyTorch has saved: SymPy's {@code srepr}, and in older files its infix text. */
final class ExpressionParser {
    private static final int MAX_DEPTH = 200;

    private record Infix(String sign, String function) {}

    /** Loosest first. Within a level, a sign comes before any sign that it starts with. */
    private static final List<List<Infix>> LEVELS = List.of(
            List.of(
                    new Infix("<=", "LessThan"),
                    new Infix(">=", "GreaterThan"),
                    new Infix("<", "StrictLessThan"),
                    new Infix(">", "StrictGreaterThan")),
            List.of(new Infix("|", "Or")),
            List.of(new Infix("&", "And")),
            List.of(new Infix("+", "Add"), new Infix("-", "Add")),
            List.of(new Infix("*", "Mul"), new Infix("//", "FloorDiv"), new Infix("/", "TrueDiv")));

    private final String text;
    private int position;
    private int depth;

    private ExpressionParser(String text) {
        this.text = text;
    }

    /** Never fails: what it cannot read comes back as {@link Expression.Unparsed}. */
    static Expression parse(String text) {
        ExpressionParser parser = new ExpressionParser(text);
        try {
            Expression expression = parser.binary(0);
            parser.skipSpaces();
            return parser.position == text.length() ? expression : new Expression.Unparsed(text);
        } catch (IllegalArgumentException e) {
            return new Expression.Unparsed(text);
        }
    }

    private Expression binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        int outerDepth = depth;
        Expression left = binary(level + 1);
        for (Infix infix = takeSign(level); infix != null; infix = takeSign(level)) {
            descend();
            Expression right = binary(level + 1);
            left = new Call(infix.function(), List.of(left, infix.sign().equals("-") ? negate(right) : right));
        }
        depth = outerDepth;
        return left;
    }

    private @Nullable Infix takeSign(int level) {
        for (Infix infix : LEVELS.get(level)) {
            if (take(infix.sign())) {
                return infix;
            }
        }
        return null;
    }

    private Expression unary() {
        descend();
        Expression result = take("-") ? negate(unary()) : atom();
        if (take("**")) {
            result = new Call("Pow", List.of(result, unary()));
        }
        depth--;
        return result;
    }

    private static Expression negate(Expression operand) {
        if (operand instanceof Literal literal && !literal.text().startsWith("-")) {
            return new Literal("-" + literal.text());
        }
        return new Call("Mul", List.of(new Literal("-1"), operand));
    }

    private Expression atom() {
        if (take("(")) {
            Expression inner = binary(0);
            require(take(")"));
            return inner;
        }
        if (take("'")) {
            int end = text.indexOf('\'', position);
            require(end > position);
            String quoted = text.substring(position, end);
            position = end + 1;
            return leaf(quoted);
        }
        String word = word();
        return take("(") ? call(word) : leaf(word);
    }

    private static Expression leaf(String word) {
        return Character.isDigit(word.charAt(0)) || word.charAt(0) == '-' ? new Literal(word) : new Symbol(word);
    }

    private Expression call(String function) {
        List<Expression> operands = new ArrayList<>();
        do {
            Expression operand = binary(0);
            if (take("=")) {
                word(); // An assumption such as positive=True; the declared range says more.
            } else {
                operands.add(operand);
            }
        } while (take(","));
        require(take(")") && !operands.isEmpty());
        return switch (function) {
            case "Symbol", "Integer", "Float", "Identity" -> operands.get(0);
            default -> new Call(function, operands);
        };
    }

    private String word() {
        int start = position;
        while (position < text.length() && isWordPart(text.charAt(position))) {
            position++;
        }
        require(position > start);
        return text.substring(start, position);
    }

    private static boolean isWordPart(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '.';
    }

    private boolean take(String token) {
        skipSpaces();
        boolean found = text.startsWith(token, position);
        position += found ? token.length() : 0;
        return found;
    }

    private void skipSpaces() {
        while (position < text.length() && text.charAt(position) == ' ') {
            position++;
        }
    }

    private void descend() {
        require(++depth <= MAX_DEPTH);
    }

    private void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("Unexpected text at " + position);
        }
    }
}
