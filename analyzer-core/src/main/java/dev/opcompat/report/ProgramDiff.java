package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;

/**
 * Two versions of one program. Operators are sorted by name, and nested graphs count.
 *
 * @param changedCounts the operators that both call, but not equally often
 */
public record ProgramDiff(
        ProgramReport before,
        ProgramReport after,
        List<Operator> onlyInBefore,
        List<Operator> onlyInAfter,
        List<CountChange> changedCounts) {

    public ProgramDiff {
        onlyInBefore = List.copyOf(onlyInBefore);
        onlyInAfter = List.copyOf(onlyInAfter);
        changedCounts = List.copyOf(changedCounts);
    }

    /** How often an operator is called on each side. */
    public record CountChange(Operator operator, int before, int after) {}
}
