package dev.opcompat.internal.diff;

import dev.opcompat.report.Finding;
import dev.opcompat.report.Problem;
import dev.opcompat.report.Report;
import dev.opcompat.report.Snapshot;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One side of a comparison: its programs, and the files that could not be read.
 *
 * @param holdsTheOther whether these are snapshots that lie beside the other side's models, each under its own name
 */
public record Side(List<Snapshot> programs, List<Problem> problems, boolean holdsTheOther) {
    public Side {
        programs = List.copyOf(programs);
        problems = List.copyOf(problems);
    }

    public static Side of(Report report, UnaryOperator<Finding> adjust) {
        return new Side(
                report.programs().stream()
                        .map(program -> Snapshots.of(program, adjust))
                        .toList(),
                report.problems(),
                false);
    }
}
