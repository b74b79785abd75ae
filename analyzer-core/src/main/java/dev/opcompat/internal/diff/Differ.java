package dev.opcompat.internal.diff;

import dev.opcompat.Operator;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Pairs the programs of two reports and finds what changed in each pair. */
public final class Differ {
    private Differ() {}

    public static Comparison compare(Report before, Report after) {
        List<Problem> problems = Stream.concat(before.problems().stream(), after.problems().stream())
                .distinct()
                .toList();
        // With a file unread, the one program left on its side need not be the other side's counterpart.
        if (before.programs().size() == 1 && after.programs().size() == 1 && problems.isEmpty()) {
            ProgramDiff only = diff(before.programs().get(0), after.programs().get(0));
            return new Comparison(List.of(only), List.of(), List.of(), problems);
        }
        Map<String, ProgramReport> unpaired = new LinkedHashMap<>();
        before.programs().forEach(program -> unpaired.put(program.name(), program));
        List<ProgramDiff> pairs = new ArrayList<>();
        List<ProgramReport> added = new ArrayList<>();
        for (ProgramReport program : after.programs()) {
            ProgramReport earlier = unpaired.remove(program.name());
            if (earlier == null) {
                added.add(program);
            } else {
                pairs.add(diff(earlier, program));
            }
        }
        return new Comparison(pairs, added, List.copyOf(unpaired.values()), problems);
    }

    private static ProgramDiff diff(ProgramReport before, ProgramReport after) {
        Map<Operator, Integer> earlier = before.graph().operators();
        Map<Operator, Integer> later = after.graph().operators();
        List<ProgramDiff.CountChange> changed = new ArrayList<>();
        earlier.forEach((operator, calls) -> {
            Integer now = later.get(operator);
            if (now != null && !now.equals(calls)) {
                changed.add(new ProgramDiff.CountChange(operator, calls, now));
            }
        });
        return new ProgramDiff(before, after, missingFrom(later, earlier), missingFrom(earlier, later), changed);
    }

    private static List<Operator> missingFrom(Map<Operator, Integer> other, Map<Operator, Integer> histogram) {
        return histogram.keySet().stream()
                .filter(operator -> !other.containsKey(operator))
                .toList();
    }
}
