package dev.opcompat.internal.condition;

import dev.opcompat.OpcompatException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A yes-or-no question about a call, in a small part of Python's expression syntax, such as {@code dtype(self) ==
 * 'bool' and not used(1)}. The recorder has its own evaluator; both are tested against {@code conditions.txt}.
 */
public final class Condition {
    private static final int MAX_DEPTH = 100;
    private static final long MOST_USUAL_DIMENSIONS = 8;

    public static final Condition ALWAYS = parse("True");
    public static final Condition DYNAMIC = parse("dynamic(inputs) or dynamic(outputs)");

    /** One side of an outermost {@code or}, as it was written. */
    record Alternative(String text, Term term) {}

    private final String text;
    private final List<Alternative> alternatives;
    private final Set<String> names;
    private final Set<String> strings;

    Condition(String text, List<Alternative> alternatives, Set<String> names, Set<String> strings) {
        this.text = text;
        this.alternatives = List.copyOf(alternatives);
        this.names = names;
        this.strings = strings;
    }

    /**
     * Reads a condition.
     *
     * @throws OpcompatException with the place of the mistake, if it is not one
     */
    public static Condition parse(String text) {
        return new ConditionParser(text, MAX_DEPTH).condition();
    }

    public boolean holds(Call call) {
        return partThatHolds(call) != null;
    }

    /** The first alternative that holds, which is all that a user needs to read; null if none does. */
    public @Nullable String partThatHolds(Call call) {
        for (Alternative alternative : alternatives) {
            if (alternative.term().holdsFor(call)) {
                return alternative.text();
            }
        }
        return null;
    }

    /** What it evaluates to, where it is a term rather than a question. */
    public @Nullable Object value(Call call) {
        return alternatives.size() == 1 ? alternatives.get(0).term().valueFor(call) : holds(call);
    }

    public Condition negated() {
        return combined("not (" + text + ")");
    }

    public Condition and(Condition other) {
        return isAlways() ? other : other.isAlways() ? this : combined(asOperand() + " and " + other.asOperand());
    }

    /** Its parts were within the limit, so a level or two more must not refuse it. */
    private static Condition combined(String text) {
        return new ConditionParser(text, Integer.MAX_VALUE).condition();
    }

    private String asOperand() {
        return alternatives.size() == 1 ? text : "(" + text + ")";
    }

    public boolean isAlways() {
        return text.equals("True");
    }

    /** Whether only calls that few programs make can meet it: complex-valued ones, or ones of more than 8 dimensions. */
    public boolean isExotic() {
        return alternatives.stream().map(Alternative::term).allMatch(Condition::isExotic);
    }

    private static boolean isExotic(Term term) {
        if (term instanceof Term.Joined joined) {
            return joined.all()
                    ? joined.operands().stream().anyMatch(Condition::isExotic)
                    : joined.operands().stream().allMatch(Condition::isExotic);
        }
        if (term instanceof Term.Not outer && outer.operand() instanceof Term.Not inner) {
            return isExotic(inner.operand());
        }
        if (term instanceof Term.Binary comparison && comparison.sign().equals(">")) {
            return comparison.left() instanceof Term.Applied most
                    && most.function().equals("max")
                    && applies(most.arguments().get(0), "ranks")
                    && comparison.right() instanceof Term.Literal bound
                    && Values.number(bound.value()) >= MOST_USUAL_DIMENSIONS;
        }
        return applies(term, "complex");
    }

    private static boolean applies(Term term, String function) {
        return term instanceof Term.Applied applied && applied.function().equals(function);
    }

    /** The arguments that it reads, in order of first mention. */
    public List<String> argumentNames() {
        return List.copyOf(names);
    }

    /** The quoted words in it, in order of first mention. */
    public List<String> strings() {
        return List.copyOf(strings);
    }

    @Override
    public String toString() {
        return text;
    }
}
