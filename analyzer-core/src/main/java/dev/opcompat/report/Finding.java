package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One problem with one saved operator.
 *
 * @param operator the operator as it was saved
 * @param causedBy the operators that fail after lowering; empty for a mere warning
 * @param chains how it gets there: each starts with the saved operator and ends with a failing one
 * @param advice what to do about it, a sentence each
 * @param recipe the rewrite that the advice speaks of; null if none is proven for these calls
 * @param workShare the estimated share of the program's work that is refused here, from 0 to 1; 0 if it is not known
 * @param excerpt the calls around the first of these; null unless excerpts were asked for, and for some findings even then
 */
public record Finding(
        FindingKind kind,
        Severity severity,
        Operator operator,
        List<Operator> causedBy,
        List<List<Operator>> chains,
        String reason,
        List<String> advice,
        List<Occurrence> occurrences,
        @Nullable Recipe recipe,
        double workShare,
        @Nullable Excerpt excerpt) {

    /** With no excerpt. */
    public Finding(
            FindingKind kind,
            Severity severity,
            Operator operator,
            List<Operator> causedBy,
            List<List<Operator>> chains,
            String reason,
            List<String> advice,
            List<Occurrence> occurrences,
            @Nullable Recipe recipe,
            double workShare) {
        this(kind, severity, operator, causedBy, chains, reason, advice, occurrences, recipe, workShare, null);
    }

    /** With no recipe, and no share of the work. */
    public Finding(
            FindingKind kind,
            Severity severity,
            Operator operator,
            List<Operator> causedBy,
            List<List<Operator>> chains,
            String reason,
            List<String> advice,
            List<Occurrence> occurrences) {
        this(kind, severity, operator, causedBy, chains, reason, advice, occurrences, null, 0);
    }

    public Finding {
        causedBy = List.copyOf(causedBy);
        chains = chains.stream().map(List::copyOf).toList();
        advice = List.copyOf(advice);
        occurrences = List.copyOf(occurrences);
    }

    /** Stable across runs and releases, such as {@code no-converter:aten.lgamma.default}. */
    public String id() {
        return kind.id() + ":" + operator;
    }

    /** The number of calls affected. */
    public int calls() {
        return occurrences.stream().mapToInt(place -> place.nodes().size()).sum();
    }
}
