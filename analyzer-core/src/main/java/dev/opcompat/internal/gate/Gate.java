package dev.opcompat.internal.gate;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.diff.BackendTraits;
import dev.opcompat.internal.diff.Delegation;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weighs every finding, breaking change and exceeded budget of one check against a policy. */
public final class Gate {
    /**
     * What a check looks things up in.
     *
     * @param paths resolves and shows the paths that the user gave
     * @param calls finds where a program calls an operator
     */
    public record Context(
            ProgramFiles paths,
            Repository repository,
            BackendTraits traits,
            BiFunction<Snapshot, Operator, List<Occurrence>> calls) {}

    private final Context context;
    private final Severity failOn;
    private final @Nullable String acceptedFile;
    private final AcceptedFindings accepted;
    private final Map<Selector, Severity> overrides = new LinkedHashMap<>();
    private final List<Item> items = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private Gate(Rules policy, boolean hasBaseline, Context context) {
        this.context = context;
        this.failOn = Objects.requireNonNullElse(policy.failOn(), hasBaseline ? Severity.FALLBACK : Severity.UNCERTAIN);
        Path file = policy.acceptedFile() == null ? null : context.paths().resolve(policy.acceptedFile());
        this.acceptedFile = file == null ? null : context.paths().label(file);
        this.accepted = file == null
                ? new AcceptedFindings()
                : AcceptedFindings.read(file, context.paths().label(file));
        policy.severities().forEach((id, severity) -> overrides.put(Selector.parse(id), severity));
    }

    /**
     * Checks a report.
     *
     * @throws OpcompatException if no model has a verdict, or the baseline or the policy has a mistake
     */
    public static CheckResult check(Report report, @Nullable Side baseline, Rules policy, Context context) {
        requireAVerdict(report);
        Side current = Side.of(report, context.repository()::locate, context.traits());
        BudgetCheck.requireMeasurable(policy.budgets(), report.programs(), current.programs(), baseline != null);
        Comparison comparison = null;
        if (baseline != null) {
            refuse(baseline.problems()); // Without its baseline, every old finding would be blamed on the change.
            comparison = Differ.compare(baseline, current, context.paths(), context.traits());
        }
        Gate gate = new Gate(policy, baseline != null, context);
        gate.notes.addAll(report.notes());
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
            throw new OpcompatException(
                    Stream.concat(report.notes().stream(), Stream.of(lack + ", and a check of nothing does not pass."))
                            .collect(Collectors.joining("\n")));
        }
    }

    private static void refuse(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new OpcompatException(problems.stream().map(Problem::message).collect(Collectors.joining("\n")));
        }
    }

    /** Leaves out a .pte that no chosen backend judges and nothing was said of, lest a pass seem to cover it. */
    private List<String> judged(Side current) {
        Set<String> withItems = items.stream().map(Item::program).collect(Collectors.toSet());
        return current.programs().stream()
                .filter(program -> !program.backends().isEmpty() || withItems.contains(program.name()))
                .map(Snapshot::name)
                .toList();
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
            notes.addAll(comparison.notes());
            comparison.removed().forEach(model -> weigh(model, Changes.removed(model), null));
        }
        for (Snapshot program : current.programs()) {
            ProgramDiff diff = diffs.get(program.name());
            if (diff != null) {
                noteGaps(diff);
                Changes.in(diff).forEach(concern -> weigh(program, concern, null));
                budgets.growthIn(diff).ifPresent(concern -> weigh(program, concern, null));
            } else if (comparison != null) {
                weigh(program, Changes.unpaired(program), null);
            }
            List<Snapshot.OnBackend> verdicts = findings(program, diff);
            budgets.exceededBy(
                            program,
                            verdicts,
                            operator ->
                                    context.repository().locate(context.calls().apply(program, operator)))
                    .forEach(concern -> weigh(program, concern, null));
        }
        List<String> programs = current.programs().stream().map(Snapshot::name).toList();
        List<String> backends = current.programs().stream()
                .flatMap(program -> program.backends().stream().map(Snapshot.OnBackend::backend))
                .distinct()
                .toList();
        notes.addAll(accepted.unknownBackends(backends));
        // An entry may be for the very file that could not be read.
        if (current.problems().isEmpty()) {
            notes.addAll(accepted.stale(backends, programs));
        }
        items.sort(Comparator.comparing(Item::status).thenComparing(Item::severity, Comparator.reverseOrder()));
        return new CheckResult(
                failOn,
                judged(current),
                backends,
                items,
                notes.stream().distinct().toList(),
                acceptedFile,
                comparison,
                current.problems());
    }

    private void noteGaps(ProgramDiff diff) {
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

    /** Weighs them, and gives the program's verdicts with what the comparison has added to them. */
    private List<Snapshot.OnBackend> findings(Snapshot program, @Nullable ProgramDiff diff) {
        List<Snapshot.OnBackend> verdicts = new ArrayList<>();
        for (Snapshot.OnBackend own : program.backends()) {
            Optional<BackendDiff> compared = Stream.ofNullable(diff)
                    .flatMap(pair -> pair.backends().stream())
                    .filter(each -> each.after().backend().equals(own.backend()))
                    .findFirst();
            Snapshot.OnBackend backend = compared.map(BackendDiff::after).orElse(own);
            Map<String, FindingChange> worse =
                    compared.map(each -> regressions(each.findings())).orElse(null);
            for (Snapshot.Entry finding : backend.findings()) {
                // A doubt that leaves the verdict at "falls back" can come to nothing worse than one more fallback.
                boolean capped = backend.verdict() == Verdict.FALLS_BACK && finding.severity() == Severity.UNCERTAIN;
                finding(program, backend.backend(), finding, capped ? Severity.FALLBACK : finding.severity(), worse);
            }
            verdicts.add(backend);
        }
        Map<String, FindingChange> worse = diff == null ? null : regressions(diff.warnings());
        program.warnings().forEach(warning -> finding(program, "", warning, warning.severity(), worse));
        return verdicts;
    }

    private static Map<String, FindingChange> regressions(List<FindingChange> changes) {
        Map<String, FindingChange> byId = new HashMap<>();
        changes.stream()
                .filter(FindingChange::regression)
                .forEach(change -> byId.putIfAbsent(change.finding().id(), change));
        return byId;
    }

    /** The regressions, by id, are null where there is no baseline to compare with. */
    private void finding(
            Snapshot program,
            String backend,
            Snapshot.Entry finding,
            Severity severity,
            @Nullable Map<String, FindingChange> regressions) {
        Finding detail = finding.detail() == null ? Delegation.detailOf(finding) : finding.detail();
        String message = detail.reason();
        Status excuse = null;
        if (regressions != null) {
            FindingChange change = regressions.get(finding.id());
            excuse = change == null ? Status.IN_BASELINE : change.byProfile() ? Status.BY_PROFILE : null;
            if (change != null && change.callsBefore() > 0 && change.callsAfter() > change.callsBefore()) {
                message += " It affects " + change.callsAfter() + " calls, up from " + change.callsBefore() + ".";
            }
        }
        weigh(
                program,
                new Concern(finding.id(), severity, backend, message, detail.advice(), detail.occurrences()),
                excuse);
    }

    /** The excuse, if any, is why the baseline lets the concern pass. */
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
                context.repository()
                        .placesToMark(concern.occurrences(), context.paths().fileOf(program.file())),
                reason.orElse(null)));
    }
}
