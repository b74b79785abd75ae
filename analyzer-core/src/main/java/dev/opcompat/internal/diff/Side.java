package dev.opcompat.internal.diff;

import dev.opcompat.report.Finding;
import dev.opcompat.report.Problem;
import dev.opcompat.report.Report;
import dev.opcompat.report.Snapshot;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * One side of a comparison: its programs, and the files that could not be read.
 *
 * @param notes sentences for the user on how it was read
 */
public record Side(List<Snapshot> programs, List<Problem> problems, Source source, List<String> notes) {
    /** What the user gave, which tells how much a model's name counts in finding its other version. */
    public enum Source {
        /** One program or snapshot, chosen to be compared whatever it is called. */
        FILE,
        /** A folder, an archive of snapshots, or a list of files. */
        COLLECTION,
        /** A folder that also holds the other side's models, so that what else is in it belongs to other models. */
        FOLDER_AROUND_THE_OTHER
    }

    public Side {
        programs = List.copyOf(programs);
        problems = List.copyOf(problems);
        notes = List.copyOf(notes);
    }

    /** Passes each finding through a function first. */
    public static Side of(Report report, UnaryOperator<Finding> adjust, BackendTraits backends) {
        return new Side(
                report.programs().stream()
                        .map(program -> Snapshots.of(program, adjust, backends))
                        .toList(),
                report.problems(),
                Source.COLLECTION,
                report.notes());
    }

    public Side without(Predicate<Snapshot> condition) {
        return new Side(programs.stream().filter(condition.negate()).toList(), problems, source, notes);
    }
}
