package dev.opcompat.internal.gate;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.diff.Differ;
import dev.opcompat.internal.diff.Repository;
import dev.opcompat.internal.diff.Side;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.CheckResult.Status;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Report;
import dev.opcompat.report.Severity;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Weighs every finding, breaking change and exceeded budget of one check against a policy. */
public final class Gate {
    /**
     * Where things are.
     *
     * @param paths resolves and shows the paths that the user gave
     * @param calls finds where a program calls an operator
     */
    public record Whereabouts(
            ProgramFiles paths, Repository repository, BiFunction<Snapshot, Operator, List<Occurrence>> calls) {}

    private final Whereabouts where;
    private final Severity failOn;
    private final @Nullable String acceptedFile;
    private final AcceptedFindings accepted;
    private final Map<Selector, Severity> overrides = new LinkedHashMap<>();
    private final List<Item> items = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private Gate(Rules policy, boolean hasBaseline, Whereabouts where) {
        this.where = where;
        this.failOn = Objects.requireNonNullElse(policy.failOn(), hasBaseline ? Severity.FALLBACK : Severity.UNCERTAIN);
        Path file = policy.acceptedFile() == null ? null : where.paths().resolve(policy.acceptedFile());
        this.acceptedFile = file == null ? null : where.paths().label(file);
        this.accepted = file == null
                ? new AcceptedFindings()
                : AcceptedFindings.read(file, where.paths().label(file));
        policy.severities().forEach((id, severity) -> overrides.put(Selector.parse(id), severity));
    }

    /**
     * Checks a report.
     *
     * @throws OpcompatException if no model has a verdict, or the baseline or the policy has a mistake
     */
    public static CheckResult check(Report report, @Nullable Side baseline, Rules policy, Whereabouts where) {
        requireAVerdict(report);
        BudgetCheck.requireMeasurable(policy.budgets(), report.programs());
        Side current = Side.of(report, where.repository()::locate);
        Comparison comparison = null;
        if (baseline != null) {
            refuse(baseline.problems()); // Without it, every old finding would be blamed on the change.
            comparison = Differ.compare(baseline, current, false);
        }
        Gate gate = new Gate(policy, baseline != null, where);
        report.programs()
                .forEach(program -> program.notes().forEach(note -> gate.notes.add(program.file() + ": " + note)));
        return gate.check(current, comparison, policy.budgets());
    }

    private static void requireAVerdict(Report report) {
        if (report.programs().stream().allMatch(program -> program.backends().isEmpty())) {
            refuse(report.problems());
            String lack = report.programs().isEmpty()
                    ? "There is no model to check"
                    : "Every model is a .pte, which only executorch and executorch-xnnpack judge";
            throw new OpcompatException(lack + ", and a check of nothing does not pass.");
        }
    }

    private static void refuse(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new OpcompatException(problems.stream().map(Problem::message).collect(Collectors.joining("\n")));
        }
    }

    private CheckResult check(Side current, @Nullable Comparison comparison, Budgets limits) {
        Set<Operator> inUse = current.programs().stream()
                .flatMap(program -> program.operators().keySet().stream())
                .collect(Collectors.toSet());
        overrides.keySet().stream()
                .map(Selector::operator)
                .filter(Objects::nonNull)
                .forEach(pattern -> pattern.requireKnown(inUse));
        BudgetCheck budgets = new BudgetCheck(limits, inUse);
        Map<String, ProgramDiff> diffs = new HashMap<>();
        if (comparison != null) {
            comparison.pairs().forEach(pair -> diffs.put(pair.after().name(), pair));
            noteUnchecked(comparison.removed());
        }
        for (Snapshot program : current.programs()) {
            ProgramDiff diff = diffs.get(program.name());
            if (diff != null) {
                noteGaps(diff);
                breakingChanges(diff);
            } else if (comparison != null) {
                notes.add(quote(program.name()) + " is not in the baseline, so all of its findings count as new.");
            }
            findings(program, diff);
            budgets.exceededBy(
                            program,
                            operator -> where.repository().locate(where.calls().apply(program, operator)))
                    .forEach(concern -> weigh(program, concern, null));
        }
        List<String> backends = current.programs().stream()
                .flatMap(program -> program.backends().stream().map(Snapshot.OnBackend::backend))
                .distinct()
                .toList();
        // An entry may be for the very file that could not be read.
        if (current.problems().isEmpty()) {
            notes.addAll(accepted.stale(backends));
        }
        items.sort(Comparator.comparing(Item::status).thenComparing(Item::severity, Comparator.reverseOrder()));
        return new CheckResult(
                failOn,
                current.programs().stream().map(Snapshot::name).toList(),
                backends,
                items,
                notes.stream().distinct().toList(),
                acceptedFile,
                comparison,
                current.problems());
    }

    /** An export that failed quietly looks like this, but so does a check of some models only. */
    private void noteUnchecked(List<Snapshot> removed) {
        if (!removed.isEmpty()) {
            String more = removed.size() == 1 ? "" : " and " + (removed.size() - 1) + " more";
            notes.add(
                    "In the baseline, but not checked: " + quote(removed.get(0).name()) + more + ".");
        }
    }

    private void noteGaps(ProgramDiff diff) {
        if (diff.before().file().equals(diff.after().file())) {
            notes.add(diff.after().file() + " is its own baseline, so none of its findings can count as new.");
        }
        for (Snapshot.OnBackend backend : diff.withoutBaseline()) {
            notes.add(diff.before().file() + " has no verdict for " + backend.backend()
                    + ", so all findings there count as new. Renew the snapshot with that backend.");
        }
        for (BackendDiff backend : diff.backends()) {
            if (backend.profileChanged()) {
                notes.add("The baseline was judged by another profile than this "
                        + backend.after().backend()
                        + ". Renew the snapshots, so that every difference can be put down to the model.");
            }
        }
    }

    private void breakingChanges(ProgramDiff diff) {
        for (SignatureChange change : diff.signature()) {
            if (change.breaking()) {
                String message = "The " + change.side().id() + " changed in a way that breaks callers: "
                        + String.join("; ", change.details()) + ".";
                weigh(
                        diff.after(),
                        new Concern(change.id(), Severity.BLOCKED, "", message, List.of(), List.of()),
                        null);
            }
        }
    }

    private void findings(Snapshot program, @Nullable ProgramDiff diff) {
        for (Snapshot.OnBackend backend : program.backends()) {
            List<FindingChange> changes = diff == null
                    ? null
                    : diff.backends().stream()
                            .filter(each -> each.after().backend().equals(backend.backend()))
                            .map(BackendDiff::findings)
                            .findFirst()
                            .orElse(null);
            for (Snapshot.Entry finding : backend.findings()) {
                // A doubt that leaves the verdict at "falls back" can come to nothing worse than one more fallback.
                boolean capped = backend.verdict() == Verdict.FALLS_BACK && finding.severity() == Severity.UNCERTAIN;
                finding(program, backend.backend(), finding, capped ? Severity.FALLBACK : finding.severity(), changes);
            }
        }
        for (Snapshot.Entry warning : program.warnings()) {
            finding(program, "", warning, warning.severity(), diff == null ? null : diff.warnings());
        }
    }

    /** The changes are null where there is no baseline to compare with. */
    private void finding(
            Snapshot program,
            String backend,
            Snapshot.Entry finding,
            Severity severity,
            @Nullable List<FindingChange> changes) {
        Finding detail = Objects.requireNonNull(finding.detail());
        String message = detail.reason();
        Status excuse = null;
        if (changes != null) {
            Optional<FindingChange> regression = changes.stream()
                    .filter(change ->
                            change.regression() && change.finding().id().equals(finding.id()))
                    .findFirst();
            excuse =
                    regression.isEmpty() ? Status.IN_BASELINE : regression.get().byProfile() ? Status.BY_PROFILE : null;
            message += regression
                    .filter(change -> change.callsBefore() > 0 && change.callsAfter() > change.callsBefore())
                    .map(change ->
                            " It affects " + change.callsAfter() + " calls, up from " + change.callsBefore() + ".")
                    .orElse("");
        }
        weigh(
                program,
                new Concern(finding.id(), severity, backend, message, detail.advice(), detail.occurrences()),
                excuse);
    }

    /** The excuse is what the baseline says in the concern's favour, if anything. */
    private void weigh(Snapshot program, Concern concern, @Nullable Status excuse) {
        Severity severity = overrides.entrySet().stream()
                .filter(override -> override.getKey().matches(concern.id()))
                .max(Comparator.comparingInt(override -> override.getKey().precision()))
                .map(Map.Entry::getValue)
                .orElse(concern.severity());
        Optional<String> reason = accepted.reasonFor(program.name(), concern);
        Status onItsMerits = severity.compareTo(failOn) >= 0 ? Status.FAILED : Status.BELOW_THRESHOLD;
        items.add(new Item(
                concern.id(),
                reason.isPresent() ? Status.ACCEPTED : Objects.requireNonNullElse(excuse, onItsMerits),
                severity,
                program.name(),
                concern.backend(),
                concern.message(),
                concern.advice(),
                concern.occurrences(),
                where.repository()
                        .placesToMark(concern.occurrences(), where.paths().fileOf(program.file())),
                reason.orElse(null)));
    }
}
