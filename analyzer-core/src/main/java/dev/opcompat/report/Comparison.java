package dev.opcompat.report;

import java.util.List;

/**
 * What changed between two sets of programs.
 *
 * @param pairs the programs found on both sides
 * @param problems the files of either side that could not be read
 * @param notes sentences for the user on what could not be compared
 */
public record Comparison(
        List<ProgramDiff> pairs,
        List<Snapshot> added,
        List<Snapshot> removed,
        List<Problem> problems,
        List<String> notes) {

    public Comparison {
        pairs = List.copyOf(pairs);
        added = List.copyOf(added);
        removed = List.copyOf(removed);
        problems = List.copyOf(problems);
        notes = List.copyOf(notes);
    }

    /** With no notes. */
    public Comparison(List<ProgramDiff> pairs, List<Snapshot> added, List<Snapshot> removed, List<Problem> problems) {
        this(pairs, added, removed, problems, List.of());
    }

    /** Whether any program was added, removed or changed. What another profile changed does not count. */
    public boolean changed() {
        return !added.isEmpty() || !removed.isEmpty() || pairs.stream().anyMatch(ProgramDiff::changed);
    }
}
