package dev.opcompat.internal.diff;

import dev.opcompat.Operator;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramDiff.WeightChange;
import dev.opcompat.report.Report;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds what changed in each pair of programs that {@link Pairing} makes of two sides. */
public final class Differ {
    private final BackendTraits traits;
    private final List<String> filesWithoutNames = new ArrayList<>();

    private Differ(BackendTraits traits) {
        this.traits = traits;
    }

    public static Comparison compare(Report before, Report after) {
        return compare(
                Side.of(before, UnaryOperator.identity(), BackendTraits.BUNDLED),
                Side.of(after, UnaryOperator.identity(), BackendTraits.BUNDLED),
                new ProgramFiles(null, List.of()),
                BackendTraits.BUNDLED);
    }

    /** The paths resolve the files that the programs were read from. */
    public static Comparison compare(Side before, Side after, ProgramFiles paths, BackendTraits traits) {
        Differ differ = new Differ(traits);
        Pairing pairing = new Pairing(before, after, paths);
        List<ProgramDiff> pairs = new ArrayList<>();
        List<Snapshot> added = new ArrayList<>();
        for (Snapshot program : after.programs()) {
            pairing.counterpartOf(program)
                    .ifPresentOrElse(
                            earlier -> pairs.add(differ.diff(earlier.program(), program, earlier.renamed())),
                            () -> added.add(program));
        }
        // A file that could not be read was neither added nor removed.
        return new Comparison(
                pairs,
                before.problems().isEmpty() ? added : List.of(),
                after.problems().isEmpty() ? pairing.unpaired() : List.of(),
                Stream.concat(before.problems().stream(), after.problems().stream())
                        .distinct()
                        .toList(),
                Stream.concat(before.notes().stream(), differ.noteOnNames().stream())
                        .toList());
    }

    private Optional<String> noteOnNames() {
        int others = filesWithoutNames.size() - 1;
        return filesWithoutNames.stream()
                .findFirst()
                .map(file -> "The names of outputs are not recorded in " + file
                        + (others == 0 ? "" : " and " + others + " more")
                        + ", so a renamed output goes unnoticed, though an app may fetch it by name."
                        + " Renew the snapshots to compare them.");
    }

    private ProgramDiff diff(Snapshot before, Snapshot after, boolean renamed) {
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
        List<BackendDiff> backends = findings.backends();
        boolean byName = backends.stream()
                .anyMatch(each -> traits.feedsByName(each.after().backend()));
        if (byName) {
            Stream.of(before, after)
                    .filter(Differ::lacksOutputNames)
                    .forEach(each -> filesWithoutNames.add(each.file()));
        }
        return new ProgramDiff(
                before,
                after,
                backends,
                findings.warnings(),
                SignatureDiffer.compare(before, after, byName),
                missingFrom(later, earlier),
                missingFrom(earlier, later),
                changed,
                weights,
                renamed);
    }

    private static boolean lacksOutputNames(Snapshot program) {
        return program.outputs().stream().anyMatch(value -> value.name() == null && value.constant() == null);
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
