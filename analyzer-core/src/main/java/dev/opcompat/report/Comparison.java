package dev.opcompat.report;

import java.util.List;

/**
 * What changed between two sets of programs.
 *
 * @param pairs the programs found on both sides
 * @param problems the files of either side that could not be read
 */
public record Comparison(
        List<ProgramDiff> pairs, List<Snapshot> added, List<Snapshot> removed, List<Problem> problems) {

    public Comparison {
        pairs = List.copyOf(pairs);
        added = List.copyOf(added);
        removed = List.copyOf(removed);
        problems = List.copyOf(problems);
    }

    /** Whether any program was added, removed or changed. What another profile changed does not count. */
    public boolean changed() {
        return !added.isEmpty() || !removed.isEmpty() || pairs.stream().anyMatch(ProgramDiff::changed);
    }
}
