package dev.opcompat.internal.condition;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.condition.Condition.Alternative;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recursive descent, from the loosest operator to the tightest. */
final class ConditionParser {
    private static final Term NONE = new Term.Literal(null);
    private static final List<String> COMPARISONS = List.of("==", "!=", "<=", ">=", "<", ">");
    private static final List<List<String>> ARITHMETIC = List.of(List.of("+", "-"), List.of("*", "%"));

    private final String text;
    private final int maxDepth;
    private final Set<String> names = new LinkedHashSet<>();
    private final Set<String> strings = new LinkedHashSet<>();
    private int position;
    private int depth;

    ConditionParser(String text, int maxDepth) {
        this.maxDepth = maxDepth;
        this.text = text.strip();
    }

    Condition condition() {
        List<Alternative> alternatives = new ArrayList<>();
        do {
            int start = position;
            Term term = conjunction();
            alternatives.add(new Alternative(text.substring(start, position).strip(), term));
        } while (takeWord("or"));
        if (position < text.length()) {
            throw expected("'and', 'or' or a comparison such as ==");
        }
        return new Condition(text, alternatives, names, strings);
    }

    private Term disjunction() {
        List<Term> operands = new ArrayList<>();
        do {
            operands.add(conjunction());
        } while (takeWord("or"));
        return operands.size() == 1 ? operands.get(0) : new Term.Joined(false, operands);
    }

    private Term conjunction() {
        List<Term> operands = new ArrayList<>();
        do {
            operands.add(negation());
        } while (takeWord("and"));
        return operands.size() == 1 ? operands.get(0) : new Term.Joined(true, operands);
    }

    private Term negation() {
        int outer = descend();
        Term term = takeWord("not") ? new Term.Not(negation()) : comparison();
        depth = outer;
        return term;
    }

    private Term comparison() {
        Term left = arithmetic(0);
        String sign = takeAny(COMPARISONS);
        if (sign == null && takeWord("not")) {
            if (!takeWord("in")) {
                throw expected("'in'");
            }
            sign = "not in";
        } else if (sign == null && takeWord("in")) {
            sign = "in";
        }
        return sign == null ? left : new Term.Binary(sign, left, arithmetic(0));
    }

    private Term arithmetic(int level) {
        if (level == ARITHMETIC.size()) {
            return signed();
        }
        Term term = arithmetic(level + 1);
        for (String sign = takeAny(ARITHMETIC.get(level)); sign != null; sign = takeAny(ARITHMETIC.get(level))) {
            descend();
            term = new Term.Binary(sign, term, arithmetic(level + 1));
        }
        return term;
    }

    private Term signed() {
        if (take("-")) {
            descend();
            return new Term.Binary("-", new Term.Literal(0L), signed());
        }
        Term term = atom();
        while (take("[")) {
            descend();
            Term start = peek() == ':' ? NONE : arithmetic(0);
            if (take(":")) {
                term = new Term.Slice(term, start, peek() == ']' ? NONE : arithmetic(0));
            } else {
                term = new Term.Item(term, start);
            }
            require("]");
        }
        return term;
    }

    private Term atom() {
        if (take("(")) {
            Term inner = disjunction();
            require(")");
            return inner;
        } else if (take("[")) {
            return new Term.Listed(items("]"));
        } else if (peek() == '\'' || peek() == '"') {
            return quoted();
        } else if (Character.isDigit(peek())) {
            return number();
        }
        String word = word();
        position += word.length();
        return switch (word) {
            case "" -> throw expected("a value");
            case "None", "null" -> NONE;
            case "True", "true" -> new Term.Literal(true);
            case "False", "false" -> new Term.Literal(false);
            default -> take("(") ? applied(word) : variable(word);
        };
    }

    private Term variable(String name) {
        if (!Term.Variable.BUILT_IN.contains(name)) {
            names.add(name);
        }
        return new Term.Variable(name);
    }

    private Term applied(String function) {
        int arity = Functions.OF_TWO.contains(function) ? 2 : 1;
        if (arity == 1 && !Functions.OF_ONE.contains(function)) {
            List<String> known = new ArrayList<>(Functions.OF_ONE);
            known.addAll(Functions.OF_TWO);
            throw mistake(
                    "there is no function " + Problems.quote(function) + "." + Suggestions.didYouMean(function, known));
        }
        List<Term> arguments = items(")");
        if (arguments.size() != arity) {
            throw mistake(function + " takes " + (arity == 1 ? "one argument." : "two arguments."));
        }
        return new Term.Applied(function, arguments);
    }

    private List<Term> items(String closing) {
        List<Term> items = new ArrayList<>();
        while (!take(closing)) {
            items.add(disjunction());
            if (!take(",")) {
                require(closing);
                break;
            }
        }
        return items;
    }

    private Term quoted() {
        int end = text.indexOf(text.charAt(position), position + 1);
        if (end < 0) {
            throw mistake("a quote is not closed.");
        }
        String content = text.substring(position + 1, end);
        strings.add(content);
        position = end + 1;
        return new Term.Literal(content);
    }

    private Term number() {
        int end = position;
        while (end < text.length() && continuesNumber(end)) {
            end++;
        }
        String digits = text.substring(position, end);
        try {
            boolean whole = digits.indexOf('.') < 0 && digits.indexOf('e') < 0;
            Term number = new Term.Literal(whole ? (Object) Long.valueOf(digits) : (Object) Double.valueOf(digits));
            position = end;
            return number;
        } catch (NumberFormatException e) {
            throw expected("a number");
        }
    }

    private boolean continuesNumber(int at) {
        char c = text.charAt(at);
        return Character.isDigit(c) || c == '.' || c == 'e' || ((c == '-' || c == '+') && text.charAt(at - 1) == 'e');
    }

    /** Chains count like nesting, since evaluating them recurses as well. Returns the depth before. */
    private int descend() {
        if (depth >= maxDepth) {
            throw mistake("it is nested more than " + maxDepth + " deep.");
        }
        return depth++;
    }

    private char peek() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position < text.length() ? text.charAt(position) : '\0';
    }

    private String word() {
        peek();
        int end = position;
        while (end < text.length() && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
            end++;
        }
        return text.substring(position, end);
    }

    private boolean takeWord(String word) {
        return word().equals(word) && take(word);
    }

    private boolean take(String sign) {
        boolean found = peek() == sign.charAt(0) && text.startsWith(sign, position);
        if (found) {
            position += sign.length();
        }
        return found;
    }

    private @Nullable String takeAny(List<String> signs) {
        for (String sign : signs) {
            if (take(sign)) {
                return sign;
            }
        }
        return null;
    }

    private void require(String sign) {
        if (!take(sign)) {
            throw expected("'" + sign + "'");
        }
    }

    private OpcompatException expected(String what) {
        String where = position < text.length() ? "at " + Problems.quote(text.substring(position)) : "at its end";
        return mistake("expected " + what + " " + where + ".");
    }

    private OpcompatException mistake(String what) {
        return new OpcompatException("in the condition " + Problems.quote(text) + ", " + what);
    }
}
