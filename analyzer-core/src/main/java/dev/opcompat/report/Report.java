package dev.opcompat.report;

import java.util.List;

/**
 * Everything found in a set of files.
 *
 * @param programs in the order that the files were given; their names are unique
 * @param problems the files that could not be read
 * @param notes sentences on the run as a whole, such as the files that were passed over
 */
public record Report(List<ProgramReport> programs, List<Problem> problems, List<String> notes) {
    /** With no notes. */
    public Report(List<ProgramReport> programs, List<Problem> problems) {
        this(programs, problems, List.of());
    }

    public Report {
        programs = List.copyOf(programs);
        problems = List.copyOf(problems);
        notes = List.copyOf(notes);
    }
}
