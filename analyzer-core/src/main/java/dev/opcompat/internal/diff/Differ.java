package dev.opcompat.internal.diff;

import dev.opcompat.Operator;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramDiff.WeightChange;
import dev.opcompat.report.Report;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Weights;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Pairs the programs of two sides and finds what changed in each pair. */
public final class Differ {
    private Differ() {}

    public static Comparison compare(Report before, Report after) {
        return compare(Side.of(before, UnaryOperator.identity()), Side.of(after, UnaryOperator.identity()), false);
    }

    /**
     * Compares programs of the same name.
     *
     * @param exactNames false to pair also what is plainly one program: the only one on each side, or a file that was
     *     named by itself on one side and found in a folder on the other
     */
    public static Comparison compare(Side before, Side after, boolean exactNames) {
        List<Problem> problems = Stream.concat(before.problems().stream(), after.problems().stream())
                .distinct()
                .toList();
        Map<String, Snapshot> unpaired = new LinkedHashMap<>();
        before.programs().forEach(program -> unpaired.put(program.name(), program));
        Map<String, Snapshot> counterparts = new HashMap<>();
        after.programs()
                .forEach(program -> counterparts.compute(program.name(), (name, none) -> unpaired.remove(name)));
        // With a file unread, the one program left on its side need not be the other side's counterpart.
        boolean oneEach = before.programs().size() == 1
                && after.programs().size() == 1
                && problems.isEmpty()
                && !before.holdsTheOther();

        List<ProgramDiff> pairs = new ArrayList<>();
        List<Snapshot> added = new ArrayList<>();
        for (Snapshot program : after.programs()) {
            Snapshot earlier = counterparts.get(program.name());
            if (earlier == null && !exactNames) {
                List<String> alike = unpaired.keySet().stream()
                        .filter(name -> oneEach || sameFile(name, program.name()))
                        .toList();
                earlier = alike.size() == 1 ? unpaired.remove(alike.get(0)) : null;
            }
            if (earlier == null) {
                added.add(program);
            } else {
                pairs.add(diff(earlier, program));
            }
        }
        // A file that could not be read was neither added nor removed.
        return new Comparison(
                pairs,
                before.problems().isEmpty() ? added : List.of(),
                after.problems().isEmpty() ? List.copyOf(unpaired.values()) : List.of(),
                problems);
    }

    private static boolean sameFile(String name, String other) {
        return name.endsWith("/" + other) || other.endsWith("/" + name);
    }

    private static ProgramDiff diff(Snapshot before, Snapshot after) {
        Map<Operator, Integer> earlier = before.operators();
        Map<Operator, Integer> later = after.operators();
        List<ProgramDiff.CountChange> changed = new ArrayList<>();
        earlier.forEach((operator, calls) -> {
            Integer now = later.get(operator);
            if (now != null && !now.equals(calls)) {
                changed.add(new ProgramDiff.CountChange(operator, calls, now));
            }
        });
        List<WeightChange> weights = new ArrayList<>();
        weights.addAll(weights("parameters", before.parameters(), after.parameters()));
        weights.addAll(weights("buffers", before.buffers(), after.buffers()));
        weights.addAll(weights("constants", before.constants(), after.constants()));
        FindingDiffer findings = new FindingDiffer(before, after);
        return new ProgramDiff(
                before,
                after,
                findings.backends(),
                findings.warnings(),
                SignatureDiffer.compare(before, after),
                missingFrom(later, earlier),
                missingFrom(earlier, later),
                changed,
                weights);
    }

    private static List<Operator> missingFrom(Map<Operator, Integer> other, Map<Operator, Integer> histogram) {
        return histogram.keySet().stream()
                .filter(operator -> !other.containsKey(operator))
                .toList();
    }

    private static List<WeightChange> weights(String group, Weights.Tally before, Weights.Tally after) {
        Set<String> dtypes = new TreeSet<>(before.bytes().keySet());
        dtypes.addAll(after.bytes().keySet());
        return dtypes.stream()
                .map(dtype -> new WeightChange(
                        group,
                        dtype,
                        before.elements().getOrDefault(dtype, 0L),
                        after.elements().getOrDefault(dtype, 0L),
                        before.bytes().getOrDefault(dtype, 0L),
                        after.bytes().getOrDefault(dtype, 0L)))
                .filter(each ->
                        each.elementsBefore() != each.elementsAfter() || each.bytesBefore() != each.bytesAfter())
                .toList();
    }
}
