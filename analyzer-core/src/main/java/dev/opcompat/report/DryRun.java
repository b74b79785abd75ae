package dev.opcompat.report;

import java.util.List;

/**
 * Partitions alone, with no verdicts.
 *
 * @param programs one for each program and backend
 * @param problems files that could not be read, and programs that miss a required full compilation
 */
public record DryRun(List<Program> programs, List<Problem> problems) {
    public DryRun {
        programs = List.copyOf(programs);
        problems = List.copyOf(problems);
    }

    /** One program on one backend. The file and the name are those of a {@link ProgramReport}. */
    public record Program(String file, String name, String backend, CallSignature signature, Partition partition) {}
}
