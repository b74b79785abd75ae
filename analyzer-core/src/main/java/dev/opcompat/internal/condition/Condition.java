package dev.opcompat.internal.condition;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A yes-or-no question about a call, in a small part of Python's expression syntax, such as {@code dtype(self) ==
 * 'bool' and not used(1)}. The recorder has its own evaluator; both are tested against {@code conditions.txt}.
 */
public final class Condition {
    private static final int MAX_DEPTH = 100;
    private static final int MOST_SAID = 3;
    private static final long MOST_USUAL_DIMENSIONS = 8;

    private static final Map<String, Condition> RECORDED = new ConcurrentHashMap<>();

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

    /** For the text of a bundled file, where the same few terms come again and again. The empty one always holds. */
    public static Condition recorded(String text) {
        return text.isEmpty() ? ALWAYS : RECORDED.computeIfAbsent(text, Condition::combined);
    }

    /** False also if the answer depends on something unknown. */
    public boolean holds(Call call) {
        return partThatHolds(call) != null;
    }

    /** Whether the answer depends on something unknown. */
    public boolean isUndecided(Call call) {
        return value(call) instanceof Unknown;
    }

    /** Whether an alternative is known to hold in part, and the rest of it depends on something unknown. */
    public boolean holdsInPart(Call call) {
        for (Alternative alternative : alternatives) {
            if (alternative.term() instanceof Term.Joined joined
                    && joined.valueFor(call) instanceof Unknown
                    && joined.operands().stream().anyMatch(each -> Boolean.TRUE.equals(each.valueFor(call)))) {
                return true;
            }
        }
        return false;
    }

    /** The first alternative that holds, which is all that a user needs to read; null if none does. */
    public @Nullable String partThatHolds(Call call) {
        for (Alternative alternative : alternatives) {
            if (Boolean.TRUE.equals(alternative.term().valueFor(call))) {
                return alternative.text();
            }
        }
        return null;
    }

    /** What it evaluates to, where it is a term rather than a question. */
    public @Nullable Object value(Call call) {
        Object value = alternatives.get(0).term().valueFor(call);
        for (Alternative other : alternatives.subList(1, alternatives.size())) {
            value = Unknown.joined(value, other.term().valueFor(call), true);
        }
        return value;
    }

    /** A clause such as {@code its input is complex or dim is not -1}. Of many alternatives, it has the first few. */
    public String inWords() {
        return Clauses.of(term(), true);
    }

    Term term() {
        return new Term.Joined(
                false, alternatives.stream().map(Alternative::term).toList());
    }

    /** In words, each part that alone keeps the call from meeting one of the alternatives. */
    public List<String> nearMisses(Call call) {
        List<String> misses = new ArrayList<>();
        for (Alternative alternative : alternatives) {
            List<Term> parts = alternative.term() instanceof Term.Joined joined && joined.all()
                    ? joined.operands()
                    : List.of(alternative.term());
            List<Term> unmet = parts.stream()
                    .filter(part -> !Boolean.TRUE.equals(part.valueFor(call)))
                    .toList();
            if (unmet.size() == 1) {
                misses.add(Clauses.of(unmet.get(0), true));
            }
        }
        return misses;
    }

    /** A sentence on what the call has for the arguments that this reads; empty if none of them is known. */
    public String factsOf(Call call) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (mentions("inputs")) {
            call.arguments().forEach((name, value) -> {
                if (Call.leaves(value).stream().anyMatch(TensorValue.class::isInstance)) {
                    values.put(name, value);
                }
            });
        }
        for (String name : names) {
            if (call.arguments().containsKey(name) || (call.others().containsKey(name) && !Clauses.isFlag(name))) {
                values.put(name, call.variable(name));
            }
        }
        if (mentions("outputs?") && !call.results().isEmpty()) {
            values.put("output", call.results().get(0));
        }
        List<String> facts = new ArrayList<>();
        values.forEach((name, value) -> {
            List<@Nullable Object> leaves = Call.leaves(value);
            if (leaves.size() <= MOST_USUAL_DIMENSIONS
                    && leaves.stream().noneMatch(leaf -> leaf instanceof Unknown || Functions.isStandIn(leaf))) {
                facts.add(Nouns.ofName(name) + " is " + Nouns.ofValue(value));
            }
        });
        return facts.isEmpty()
                ? ""
                : "Here " + Nouns.listed(facts.subList(0, Math.min(facts.size(), MOST_SAID)), "and") + ".";
    }

    private boolean mentions(String word) {
        return Pattern.compile("\\b" + word + "\\b").matcher(text).find();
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
