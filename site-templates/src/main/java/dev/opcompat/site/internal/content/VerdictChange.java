package dev.opcompat.site.internal.content;

import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Verdict;
import java.util.Comparator;
import java.util.List;

/** A verdict that the change to a model changed. A new model has none, as it had no verdict before. */
public record VerdictChange(String program, String backend, Verdict before, Verdict after) {
    /** Those for the worse first, and of those the worst. */
    public static List<VerdictChange> in(Comparison comparison) {
        return comparison.pairs().stream()
                .flatMap(pair -> pair.backends().stream()
                        .filter(BackendDiff::verdictByModel)
                        .map(diff -> new VerdictChange(
                                pair.after().name(),
                                diff.after().backend(),
                                diff.before().verdict(),
                                diff.after().verdict())))
                .sorted(Comparator.comparing(VerdictChange::worse)
                        .thenComparing(VerdictChange::after)
                        .reversed())
                .toList();
    }

    boolean worse() {
        return after.compareTo(before) > 0;
    }
}
