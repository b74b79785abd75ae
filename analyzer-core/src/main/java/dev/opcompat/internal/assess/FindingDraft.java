package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.Occurrences;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The diagnostics that make one finding: those of one kind, for the calls of one saved operator. */
final class FindingDraft {
    private static final int MAX_SENTENCES = 4;

    private final FindingKind kind;
    private final Set<SavedCall> calls = new LinkedHashSet<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private final Set<Refusal> known = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private Severity severity;

    private FindingDraft(FindingKind kind, Severity severity) {
        this.kind = kind;
        this.severity = severity;
    }

    /** An id stands once, as policies and baselines go by it. */
    static List<FindingDraft> of(List<Diagnostic> diagnostics) {
        Map<SavedCall, Severity> surely = new HashMap<>();
        for (Diagnostic each : diagnostics) {
            if (each.refusal().isSure()) {
                surely.merge(each.origin(), each.refusal().impact(), FindingDraft::worse);
            }
        }
        Map<String, FindingDraft> byId = new LinkedHashMap<>();
        List<Diagnostic> inOrder = new ArrayList<>(diagnostics);
        inOrder.sort(Comparator.comparingInt(each -> each.origin().position()));
        for (Diagnostic each : inOrder) {
            Refusal refusal = each.refusal();
            Severity sure = surely.getOrDefault(each.origin(), Severity.INFO);
            // A doubt adds nothing to a call that is sure to fail as badly, nor a fallback to a call that blocks.
            boolean isOutweighed = refusal.uncertain()
                    ? refusal.impact().compareTo(sure) <= 0
                    : refusal.impact() == Severity.FALLBACK && sure == Severity.BLOCKED;
            if (!isOutweighed) {
                boolean depends = refusal.uncertain() && refusal.kind() != FindingKind.UNRECORDED;
                FindingKind kind = depends ? FindingKind.DEPENDS_ON_DETAILS : refusal.kind();
                Severity severity = refusal.uncertain() ? Severity.UNCERTAIN : refusal.impact();
                byId.computeIfAbsent(
                                kind.id() + ":" + each.origin().operator(), unused -> new FindingDraft(kind, severity))
                        .add(each, severity);
            }
        }
        return List.copyOf(byId.values());
    }

    private static Severity worse(Severity one, Severity other) {
        return one.compareTo(other) >= 0 ? one : other;
    }

    private void add(Diagnostic diagnostic, Severity its) {
        severity = worse(severity, its);
        calls.add(diagnostic.origin());
        diagnostics.add(diagnostic);
        if (known.add(diagnostic.refusal())) {
            refusals.add(diagnostic.refusal());
        }
    }

    Finding finding(Profile profile, SavedProgram program, Advice advice) {
        Set<Operator> causes = new LinkedHashSet<>();
        List<List<Operator>> chains = new ArrayList<>();
        for (Refusal refusal : refusals) {
            List<Operator> chain = refusal.chain();
            if (!chain.isEmpty() && causes.add(chain.get(chain.size() - 1))) {
                chains.add(chain);
            }
        }
        boolean isSure = severity == Severity.BLOCKED || severity == Severity.FALLBACK;
        String consequence = severity == Severity.FALLBACK
                ? " That part falls back to " + profile.traits().fallsBackTo() + "."
                : "";
        return new Finding(
                kind,
                severity,
                operator(),
                isSure ? List.copyOf(causes) : List.of(),
                chains,
                reason(profile, program) + consequence,
                advice.on(this),
                Occurrences.of(calls),
                advice.recipeFor(this).orElse(null),
                program.shareOf(diagnostics));
    }

    /** Each reason once, with the values of the first call that it is given for. */
    private String reason(Profile profile, SavedProgram program) {
        Map<String, String> sentences = new LinkedHashMap<>();
        for (Diagnostic each : diagnostics) {
            sentences.computeIfAbsent(
                    each.refusal().reason(), reason -> (reason + " " + factsOf(each, profile, program)).strip());
        }
        List<String> reasons = List.copyOf(sentences.values());
        int more = reasons.size() - MAX_SENTENCES;
        return more <= 1
                ? String.join(" ", reasons)
                : String.join(" ", reasons.subList(0, MAX_SENTENCES)) + " There are " + more + " more such causes.";
    }

    private String factsOf(Diagnostic diagnostic, Profile profile, SavedProgram program) {
        Refusal refusal = diagnostic.refusal();
        Optional<Call> saved = program.formOf(diagnostic.origin())
                .filter(form -> form.dialect() == Dialect.ATEN)
                .map(form -> form.in(CallForm.Context.PLAIN));
        if (!refusal.when().isEmpty() || saved.isEmpty() || severity != Severity.BLOCKED) {
            return refusal.facts();
        }
        return refusal.chain().isEmpty() ? "" : OperatorLimits.whyThisCall(profile, operator(), saved.get());
    }

    Operator operator() {
        return calls.iterator().next().operator();
    }

    FindingKind kind() {
        return kind;
    }

    Severity severity() {
        return severity;
    }

    Set<SavedCall> calls() {
        return calls;
    }

    List<Refusal> refusals() {
        return refusals;
    }
}
