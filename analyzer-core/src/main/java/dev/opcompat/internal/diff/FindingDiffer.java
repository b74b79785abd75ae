package dev.opcompat.internal.diff;

import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.FindingChange.Kind;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Snapshot.Entry;
import dev.opcompat.report.Snapshot.OnBackend;
import dev.opcompat.report.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares verdicts and findings, and tells what the model changed from what a newer profile did.
 *
 * <p>Under one profile, every difference is the model's. Under two, a difference is the model's only if the model
 * changed in a way that explains it. A snapshot cannot be judged again, so that is decided from what it holds.
 */
final class FindingDiffer {
    private final Snapshot before;
    private final Snapshot after;

    FindingDiffer(Snapshot before, Snapshot after) {
        this.before = before;
        this.after = after;
    }

    List<FindingChange> warnings() {
        return changes(before.warnings(), after.warnings(), false);
    }

    List<BackendDiff> backends() {
        List<BackendDiff> diffs = new ArrayList<>();
        for (OnBackend later : after.backends()) {
            counterpart(later).ifPresent(earlier -> diffs.add(withDelegation(earlier, later)));
        }
        return diffs;
    }

    /** The same profile, or else another version of that backend which the later side does not have. */
    private Optional<OnBackend> counterpart(OnBackend later) {
        return before.backends().stream()
                .filter(earlier -> earlier.backend().equalsIgnoreCase(later.backend()))
                .findFirst()
                .or(() -> before.backends().stream()
                        .filter(earlier -> family(earlier).equalsIgnoreCase(family(later)))
                        .filter(earlier -> after.backends().stream()
                                .noneMatch(other -> other.backend().equalsIgnoreCase(earlier.backend())))
                        .findFirst());
    }

    private static String family(OnBackend backend) {
        return backend.backend().replaceFirst("[@+].*", "");
    }

    /** If either side of a .pte delegates, both get the findings for calls outside a delegate. */
    private BackendDiff withDelegation(OnBackend earlier, OnBackend later) {
        boolean delegates = later.split() != null
                || Delegation.parts(before.operators()) > 0
                || Delegation.parts(after.operators()) > 0;
        return delegates && Delegation.isPte(before) && Delegation.isPte(after)
                ? compare(Delegation.addedTo(earlier, before.operators()), Delegation.addedTo(later, after.operators()))
                : compare(earlier, later);
    }

    private BackendDiff compare(OnBackend earlier, OnBackend later) {
        boolean otherProfile = new BackendDiff(earlier, later, false, List.of()).profileChanged();
        List<FindingChange> changes = changes(earlier.findings(), later.findings(), otherProfile);
        if (doubtsGrew(earlier, later, changes)) {
            changes = withWorseDoubts(earlier, later, changes, otherProfile);
        }
        int direction = later.verdict().compareTo(earlier.verdict());
        Severity deciding = severityOf(direction > 0 ? later.verdict() : earlier.verdict());
        boolean explained = changes.stream()
                .anyMatch(change -> !change.byProfile()
                        && change.regression() == (direction > 0)
                        && change.finding().severity().compareTo(deciding) >= 0);
        return new BackendDiff(earlier, later, direction != 0 && otherProfile && !explained, changes);
    }

    /** An uncertain finding changes a "falls back" verdict only if it may block, which its snapshot does not record. */
    private static boolean doubtsGrew(OnBackend earlier, OnBackend later, List<FindingChange> changes) {
        return earlier.verdict() == Verdict.FALLS_BACK
                && later.verdict() == Verdict.UNCERTAIN
                && later.findings().stream().anyMatch(finding -> finding.severity() == Severity.FALLBACK)
                && changes.stream().noneMatch(change -> change.regression() && isDoubt(change.finding()));
    }

    private List<FindingChange> withWorseDoubts(
            OnBackend earlier, OnBackend later, List<FindingChange> changes, boolean otherProfile) {
        Map<String, Integer> callsBefore = new HashMap<>();
        earlier.findings().forEach(finding -> callsBefore.put(finding.id(), finding.calls()));
        Stream<FindingChange> worse = later.findings().stream()
                .filter(FindingDiffer::isDoubt)
                .map(doubt -> change(
                        Kind.WORSE, doubt, callsBefore.getOrDefault(doubt.id(), 0), doubt.calls(), otherProfile));
        Stream<FindingChange> others =
                changes.stream().filter(change -> change.kind() == Kind.FIXED || !isDoubt(change.finding()));
        return Stream.concat(worse, others).toList();
    }

    private static boolean isDoubt(Entry finding) {
        return finding.severity() == Severity.UNCERTAIN;
    }

    private static Severity severityOf(Verdict verdict) {
        return switch (verdict) {
            case RUNS -> Severity.INFO;
            case FALLS_BACK -> Severity.FALLBACK;
            case UNCERTAIN -> Severity.UNCERTAIN;
            case BLOCKED -> Severity.BLOCKED;
        };
    }

    private List<FindingChange> changes(List<Entry> earlier, List<Entry> later, boolean otherProfile) {
        Map<String, Entry> gone = new LinkedHashMap<>();
        earlier.forEach(entry -> gone.put(entry.id(), entry));
        List<FindingChange> changes = new ArrayList<>();
        for (Entry entry : later) {
            Entry old = gone.remove(entry.id());
            if (old == null) {
                changes.add(change(Kind.NEW, entry, 0, entry.calls(), otherProfile));
            } else if (entry.severity() != old.severity() || entry.calls() != old.calls()) {
                boolean worse = entry.severity().compareTo(old.severity()) > 0 || entry.calls() > old.calls();
                changes.add(change(worse ? Kind.WORSE : Kind.BETTER, entry, old.calls(), entry.calls(), otherProfile));
            }
        }
        gone.values().forEach(old -> changes.add(change(Kind.FIXED, old, old.calls(), 0, otherProfile)));
        changes.sort(Comparator.comparing((FindingChange change) -> !change.regression())
                .thenComparing(change -> change.finding().severity(), Comparator.reverseOrder()));
        return changes;
    }

    private FindingChange change(Kind kind, Entry finding, int callsBefore, int callsAfter, boolean otherProfile) {
        boolean worse = kind == Kind.NEW || kind == Kind.WORSE;
        boolean byModel =
                !otherProfile || (worse ? explains(before, after, finding) : explains(after, before, finding));
        return new FindingChange(kind, finding, callsBefore, callsAfter, !byModel);
    }

    /** Whether the side that has the finding also has something, lacking on the other, that would bring it about. */
    private static boolean explains(Snapshot without, Snapshot with, Entry finding) {
        if (finding.kind() == FindingKind.CONSTANT_OUTPUT) {
            return !constantOutputs(without).containsAll(constantOutputs(with));
        }
        int callsWith = with.operators().getOrDefault(finding.operator(), 0);
        if (callsWith > without.operators().getOrDefault(finding.operator(), 0)) {
            return true;
        }
        return switch (finding.kind()) {
            case FORBIDDEN, UNRECORDED, NOT_DELEGATED -> false;
            // A snapshot does not name delegates, but another one compiles to other bytes.
            case NO_DELEGATE ->
                !without.constants().bytes().equals(with.constants().bytes());
            case DYNAMIC_SHAPE -> isMoreDynamic(with, without);
            default -> isMoreDynamic(with, without) || !dtypes(without).containsAll(dtypes(with));
        };
    }

    private static List<String> constantOutputs(Snapshot program) {
        return program.outputs().stream()
                .filter(output -> output.constant() != null)
                .map(Snapshot.Value::summary)
                .toList();
    }

    private static boolean isMoreDynamic(Snapshot program, Snapshot other) {
        return dynamicSizes(program).count() > dynamicSizes(other).count()
                || unboundedSizes(program) > unboundedSizes(other);
    }

    private static long unboundedSizes(Snapshot program) {
        return dynamicSizes(program).filter(size -> size.max() == null).count();
    }

    private static Stream<Dimension.Dynamic> dynamicSizes(Snapshot program) {
        return values(program)
                .flatMap(value -> value.shape().stream())
                .filter(Dimension.Dynamic.class::isInstance)
                .map(Dimension.Dynamic.class::cast);
    }

    private static Set<String> dtypes(Snapshot program) {
        Stream<String> stored = Stream.of(program.parameters(), program.buffers(), program.constants())
                .flatMap(tally -> tally.elements().keySet().stream());
        return Stream.concat(values(program).flatMap(value -> Stream.ofNullable(value.dtype())), stored)
                .collect(Collectors.toSet());
    }

    private static Stream<Snapshot.Value> values(Snapshot program) {
        return Stream.concat(program.inputs().stream(), program.outputs().stream());
    }
}
