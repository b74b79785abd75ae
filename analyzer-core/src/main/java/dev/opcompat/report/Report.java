package dev.opcompat.report;

import java.util.List;

/**
 * Everything found in a set of files.
 *
 * @param programs in the order that the files were given; their names are unique
 * @param problems the files that could not be read
 */
public record Report(List<ProgramReport> programs, List<Problem> problems) {
    public Report {
        programs = List.copyOf(programs);
        problems = List.copyOf(problems);
    }
}
