package dev.opcompat.internal.assess;

import dev.opcompat.internal.fix.Planner;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives the verdicts and findings of one program. Each is a view of the diagnostics of its lowered graph. Several threads may share one. */
public final class Assessor {
    private static final List<Severity> WORST_FIRST =
            List.of(Severity.BLOCKED, Severity.UNCERTAIN, Severity.FALLBACK, Severity.WARNING);

    private final ModelGraph model;
    /** By profile. Advice asks how other backends fare, and their graphs are too large to keep. */
    private final Map<String, List<Diagnostic>> diagnostics = new ConcurrentHashMap<>();

    private final Elsewhere elsewhere;
    private @Nullable SavedProgram saved;

    public Assessor(ModelGraph model) {
        this.model = model;
        this.elsewhere = new Elsewhere(model, this::diagnosticsOn);
    }

    /** The findings that hold on every backend. */
    public List<Finding> warnings() {
        return TrainingMode.warnings(model.asSaved());
    }

    /** A conversion with the backend's default settings is not done again for its verdict. */
    public LoweredGraph lower(Conversion conversion) {
        LoweredGraph lowered = conversion.lower(model);
        if (conversion.lowers() && !conversion.assumeDynamicShapes()) {
            diagnostics.put(keyOf(conversion.profile()), lowered.diagnostics());
        }
        return lowered;
    }

    /** The profile must take the program's dialect. The partition may be null. */
    public Assessment assess(Profile profile, @Nullable Partition partition) {
        List<Diagnostic> all = diagnosticsOn(profile);
        Verdict verdict = LoweredGraph.verdictOf(all);
        List<Finding> findings = findings(profile, all, Planner.of(model, profile, all));
        return new Assessment(
                profile.id(),
                profile.revision(),
                verdict,
                findings,
                model.dialect() == Dialect.ATEN ? DispatchFailures.of(model.asSaved(), profile) : List.of(),
                partition,
                profile.traits().scope(),
                verdict == Verdict.BLOCKED || model.dialect() != Dialect.ATEN ? null : workOnBackend(all));
    }

    private Double workOnBackend(List<Diagnostic> all) {
        List<Diagnostic> fallbacks = all.stream()
                .filter(each -> each.refusal().impact() == Severity.FALLBACK)
                .toList();
        return fallbacks.isEmpty() ? 1 : 1 - saved().shareOf(fallbacks);
    }

    /** A program with no findings never needs it. */
    private synchronized SavedProgram saved() {
        if (saved == null) {
            saved = new SavedProgram(model);
        }
        return saved;
    }

    /** From the diagnostics of the fixed program. No further recipe is looked for. */
    public List<Finding> findingsAfterFixes(Profile profile, List<Diagnostic> remaining) {
        return findings(profile, remaining, Planner.of(model, profile, List.of()));
    }

    private List<Finding> findings(Profile profile, List<Diagnostic> all, Planner planner) {
        if (all.isEmpty()) {
            return List.of();
        }
        Advice advice = new Advice(profile, model.dialect(), elsewhere, planner, saved());
        List<Finding> findings = new ArrayList<>();
        for (FindingDraft draft : FindingDraft.of(all)) {
            findings.add(draft.finding(profile, saved(), advice));
        }
        findings.sort(Comparator.<Finding>comparingInt(finding -> WORST_FIRST.indexOf(finding.severity()))
                .thenComparingDouble(finding -> finding.severity() == Severity.FALLBACK ? -finding.workShare() : 0));
        return findings;
    }

    /** Lowers the program, unless that is done. */
    public List<Diagnostic> diagnosticsOn(Profile profile) {
        return diagnosticsOn(profile, this::lower);
    }

    /** The same, through a function that calls {@link #lower} and looks at the graph while it is at hand. */
    public List<Diagnostic> diagnosticsOn(Profile profile, Function<Conversion, LoweredGraph> lowering) {
        List<Diagnostic> known = diagnostics.get(keyOf(profile));
        return known != null ? known : lowering.apply(Conversion.by(profile)).diagnostics();
    }

    /** A user's profile may be called like a bundled one. */
    private static String keyOf(Profile profile) {
        return profile.id() + " " + profile.revision();
    }
}
