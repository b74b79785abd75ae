package dev.opcompat.report;

import java.util.List;

/**
 * What changed between two sets of programs.
 *
 * @param pairs the programs found on both sides
 * @param problems the files of either side that could not be read
 */
public record Comparison(
        List<ProgramDiff> pairs, List<ProgramReport> added, List<ProgramReport> removed, List<Problem> problems) {

    public Comparison {
        pairs = List.copyOf(pairs);
        added = List.copyOf(added);
        removed = List.copyOf(removed);
        problems = List.copyOf(problems);
    }
}
