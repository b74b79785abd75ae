package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;

/**
 * One problem with one saved operator.
 *
 * @param operator the operator as it was saved
 * @param causedBy the operators that fail after lowering; empty for a mere warning
 * @param chains how it gets there: each starts with the saved operator and ends with a failing one
 * @param advice what to do about it, a sentence each
 */
public record Finding(
        FindingKind kind,
        Severity severity,
        Operator operator,
        List<Operator> causedBy,
        List<List<Operator>> chains,
        String reason,
        List<String> advice,
        List<Occurrence> occurrences) {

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
