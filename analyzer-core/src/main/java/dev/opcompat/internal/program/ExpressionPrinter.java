package dev.opcompat.internal.program;

import dev.opcompat.internal.program.Expression.Call;
import dev.opcompat.internal.program.Expression.Literal;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Prints an expression as Python algebra, with only the parentheses that it needs. */
final class ExpressionPrinter {
    private static final int COMPARISON = 1;
    private static final int SUM = 2;
    private static final int PRODUCT = 3;
    private static final int POWER = 4;
    private static final int ATOM = 5;

    private record Printed(String text, int precedence) {
        String within(int outer) {
            return precedence < outer ? "(" + text + ")" : text;
        }
    }

    private ExpressionPrinter() {}

    static String print(Expression expression) {
        return printed(expression).text();
    }

    private static Printed printed(Expression expression) {
        if (expression instanceof Literal literal) {
            return new Printed(literal.text(), literal.text().startsWith("-") ? PRODUCT : ATOM);
        }
        if (expression instanceof Expression.Symbol symbol) {
            return new Printed(symbol.name(), ATOM);
        }
        if (!(expression instanceof Call call)) {
            return new Printed(((Expression.Unparsed) expression).text(), ATOM);
        }
        List<Expression> operands = call.operands();
        return switch (call.function()) {
            case "Add" -> sum(operands);
            case "Mul" -> product(operands);
            case "FloorDiv", "CleanDiv" -> infix(operands, "//", PRODUCT);
            case "TrueDiv", "IntTrueDiv", "FloatTrueDiv", "Rational" -> infix(operands, "/", PRODUCT);
            case "Mod", "PythonMod" -> infix(operands, " % ", PRODUCT);
            case "Pow", "PowByNatural", "FloatPow" -> new Printed(join(operands, "**", ATOM), POWER);
            case "LessThan" -> infix(operands, " <= ", COMPARISON);
            case "GreaterThan" -> infix(operands, " >= ", COMPARISON);
            case "StrictLessThan" -> infix(operands, " < ", COMPARISON);
            case "StrictGreaterThan" -> infix(operands, " > ", COMPARISON);
            case "Equality", "Eq" -> infix(operands, " == ", COMPARISON);
            case "Unequality", "Ne" -> infix(operands, " != ", COMPARISON);
            case "Max", "Min" -> function(call.function().toLowerCase(Locale.ROOT), operands);
            default -> function(call.function(), operands);
        };
    }

    private static Printed sum(List<Expression> terms) {
        StringBuilder text = new StringBuilder(printed(terms.get(0)).within(SUM));
        for (Expression term : terms.subList(1, terms.size())) {
            String next = printed(term).within(SUM);
            // -a//b is not -(a//b), so a leading minus becomes a subtraction only where no division follows.
            boolean subtracts = next.startsWith("-") && (isCall(term, "Mul") || term instanceof Literal);
            text.append(subtracts ? " - " + next.substring(1) : " + " + next);
        }
        return new Printed(text.toString(), SUM);
    }

    private static Printed product(List<Expression> factors) {
        StringJoiner text = new StringJoiner("*");
        for (Expression factor : factors) {
            text.add(printed(factor).within(isCall(factor, "Mul") || factor instanceof Literal ? PRODUCT : POWER));
        }
        String joined = text.toString();
        return new Printed(joined.startsWith("-1*") ? "-" + joined.substring(3) : joined, PRODUCT);
    }

    private static boolean isCall(Expression expression, String function) {
        return expression instanceof Call call && call.function().equals(function);
    }

    private static Printed infix(List<Expression> operands, String sign, int precedence) {
        return new Printed(join(operands, sign, precedence + 1), precedence);
    }

    private static Printed function(String name, List<Expression> operands) {
        return new Printed(name + "(" + join(operands, ", ", COMPARISON) + ")", ATOM);
    }

    private static String join(List<Expression> operands, String separator, int precedence) {
        StringJoiner text = new StringJoiner(separator);
        for (Expression operand : operands) {
            text.add(printed(operand).within(precedence));
        }
        return text.toString();
    }
}
