package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Program;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the verdicts and findings of one program. */
public final class Assessor {
    private static final List<Severity> WORST_FIRST =
            List.of(Severity.BLOCKED, Severity.UNCERTAIN, Severity.FALLBACK, Severity.WARNING);

    private final Program program;
    private final Dataflow flow;

    public Assessor(Program program) {
        this.program = program;
        this.flow = Dataflow.of(program);
    }

    public Dataflow flow() {
        return flow;
    }

    /** The findings that hold on every backend. */
    public List<Finding> warnings() {
        return TrainingMode.warnings(flow);
    }

    /** Where the program calls an operator, nested graphs included. */
    public List<Occurrence> callsOf(Operator operator) {
        List<Dataflow.Site> calls = new ArrayList<>();
        collectCalls(flow, operator, calls);
        return Occurrences.of(calls);
    }

    private static void collectCalls(Dataflow graph, Operator operator, List<Dataflow.Site> calls) {
        for (Dataflow.Site site : graph.sites()) {
            if (site.node().operator().equals(operator)) {
                calls.add(site);
            }
            site.bodies().forEach(body -> collectCalls(body, operator, calls));
        }
    }

    public Assessment assess(Profile profile) {
        boolean blocks = profile.traits().blocks();
        Judgement judgement = Judgement.of(flow, CallJudge.of(profile));
        List<Trouble> troubles = Trouble.in(judgement, blocks);
        List<Finding> acrossCalls = new ArrayList<>(RefusedOutputs.findings(program, profile));
        acrossCalls.addAll(AttentionViews.findings(judgement, profile));
        acrossCalls.addAll(RuntimeFindings.of(judgement, profile, !troubles.isEmpty()));

        List<Finding> findings = new ArrayList<>();
        for (Trouble trouble : troubles) {
            findings.add(trouble.finding(profile));
        }
        findings.addAll(acrossCalls);
        return new Assessment(
                profile.id(),
                profile.revision(),
                verdictOf(troubles, acrossCalls, blocks),
                worstFirst(findings),
                DispatchFailures.of(flow, profile),
                null);
    }

    /** An id stands once, as policies and baselines go by it. */
    private static List<Finding> worstFirst(List<Finding> findings) {
        Map<String, Finding> byId = new LinkedHashMap<>();
        for (Severity severity : WORST_FIRST) {
            for (Finding finding : findings) {
                if (finding.severity() == severity) {
                    byId.putIfAbsent(finding.id(), finding);
                }
            }
        }
        return List.copyOf(byId.values());
    }

    /** A doubt decides the verdict only if, come true, it would be worse than what is sure. */
    private static Verdict verdictOf(List<Trouble> troubles, List<Finding> acrossCalls, boolean blocks) {
        Set<Severity> sure = EnumSet.noneOf(Severity.class);
        Set<Severity> doubtful = EnumSet.noneOf(Severity.class);
        for (Trouble trouble : troubles) {
            for (Refusal refusal : trouble.refusals()) {
                (refusal.uncertain() ? doubtful : sure).add(Trouble.ifItHappens(refusal, blocks));
            }
        }
        for (Finding finding : acrossCalls) {
            if (finding.severity() == Severity.UNCERTAIN) {
                doubtful.add(Severity.BLOCKED);
            } else {
                sure.add(finding.severity());
            }
        }
        if (sure.contains(Severity.BLOCKED)) {
            return Verdict.BLOCKED;
        } else if (!sure.containsAll(doubtful)) {
            return Verdict.UNCERTAIN;
        }
        return sure.contains(Severity.FALLBACK) ? Verdict.FALLS_BACK : Verdict.RUNS;
    }
}
