package dev.opcompat.internal.fix;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a written module does to a program: it makes the edits, and then rewrites each call by the first rule for it. */
public final class FixPlan {
    public static final FixPlan EMPTY = new FixPlan(List.of(), List.of());

    private final List<FixRule> rules;
    private final List<String> edits;

    private FixPlan(List<FixRule> rules, List<String> edits) {
        this.rules = rules;
        this.edits = edits;
    }

    /** For a module that serves several programs. */
    public FixPlan and(FixPlan other) {
        return new FixPlan(
                Stream.concat(rules.stream(), other.rules.stream()).distinct().toList(),
                Stream.concat(edits.stream(), other.edits.stream()).distinct().toList());
    }

    FixPlan withRules(List<FixRule> more) {
        return and(new FixPlan(more, List.of()));
    }

    FixPlan withEdit(String function) {
        return and(new FixPlan(List.of(), List.of(function)));
    }

    FixPlan keeping(Predicate<FixRule> isKept) {
        return new FixPlan(rules.stream().filter(isKept).toList(), edits);
    }

    List<FixRule> rules() {
        return rules;
    }

    List<String> edits() {
        return edits;
    }

    public boolean isEmpty() {
        return rules.isEmpty() && edits.isEmpty();
    }
}
