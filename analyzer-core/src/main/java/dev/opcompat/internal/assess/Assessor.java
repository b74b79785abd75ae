package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.PythonText;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gives the verdicts and findings of one program. */
public final class Assessor {
    /** Findings are filed by operator; this stands for the program's return statement. */
    private static final Operator OUTPUT = new Operator("builtins", "return", "");

    private static final List<Severity> WORST_FIRST = List.of(Severity.BLOCKED, Severity.UNCERTAIN, Severity.FALLBACK);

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
        List<Finding> findings = new ArrayList<>(refusedOutputs(profile));
        Verdict verdict = findings.isEmpty() ? verdictOf(troubles, blocks) : Verdict.BLOCKED;
        for (Severity severity : WORST_FIRST) {
            for (Trouble trouble : troubles) {
                if (trouble.severity() == severity) {
                    findings.add(finding(trouble, profile));
                }
            }
        }
        verdict = insert(AttentionViews.findings(judgement, profile), findings, verdict);
        verdict = insert(RuntimeFindings.of(judgement, profile), findings, verdict);
        return new Assessment(
                profile.id(), profile.revision(), verdict, findings, DispatchFailures.of(flow, profile), null);
    }

    /** Puts each among the findings of its severity, and gives the verdict that then holds. */
    private static Verdict insert(List<Finding> further, List<Finding> findings, Verdict verdict) {
        Verdict worst = verdict;
        for (Finding finding : further) {
            int place = 0;
            boolean known = false;
            for (Finding other : findings) {
                place += other.severity().compareTo(finding.severity()) >= 0 ? 1 : 0;
                known |= other.id().equals(finding.id());
            }
            if (!known) {
                findings.add(place, finding);
            }
            if (finding.severity() == Severity.BLOCKED) {
                worst = Verdict.BLOCKED;
            } else if (finding.severity() == Severity.UNCERTAIN && worst != Verdict.BLOCKED) {
                worst = Verdict.UNCERTAIN;
            }
        }
        return worst;
    }

    /** A doubt decides the verdict only if, come true, it would be worse than what is sure. */
    private static Verdict verdictOf(List<Trouble> troubles, boolean blocks) {
        Severity sure = Severity.INFO;
        Severity possible = Severity.INFO;
        for (Trouble trouble : troubles) {
            for (Refusal refusal : trouble.refusals()) {
                Severity severity = Trouble.ifItHappens(refusal, blocks);
                possible = severity.compareTo(possible) > 0 ? severity : possible;
                sure = !refusal.uncertain() && severity.compareTo(sure) > 0 ? severity : sure;
            }
        }
        if (possible != sure) {
            return Verdict.UNCERTAIN;
        }
        return sure == Severity.BLOCKED
                ? Verdict.BLOCKED
                : sure == Severity.FALLBACK ? Verdict.FALLS_BACK : Verdict.RUNS;
    }

    private static Finding finding(Trouble trouble, Profile profile) {
        Set<Operator> causes = new LinkedHashSet<>();
        List<List<Operator>> chains = new ArrayList<>();
        for (Refusal refusal : trouble.refusals()) {
            if (causes.add(refusal.operator())) {
                chains.add(refusal.chain());
            }
        }
        String consequence = trouble.severity() == Severity.FALLBACK
                ? " That part falls back to " + profile.traits().fallsBackTo() + "."
                : "";
        return new Finding(
                trouble.kind(),
                trouble.severity(),
                chains.get(0).get(0),
                trouble.severity() == Severity.UNCERTAIN ? List.of() : List.copyOf(causes),
                chains,
                Reasons.of(trouble.refusals(), profile.traits()) + consequence,
                Advice.on(trouble, profile),
                Occurrences.of(trouble.sites()));
    }

    private List<Finding> refusedOutputs(Profile profile) {
        List<String> refused = new ArrayList<>();
        for (Signature.Output output : program.signature().outputs()) {
            if (profile.traits().refusedOutputs().contains(kindOf(output.argument()))) {
                refused.add(PythonText.of(output.argument()));
            }
        }
        if (refused.isEmpty()) {
            return List.of();
        }
        return List.of(new Finding(
                FindingKind.CONSTANT_OUTPUT,
                Severity.BLOCKED,
                OUTPUT,
                List.of(),
                List.of(),
                "The program returns " + String.join(", ", refused)
                        + ", and the backend cannot return a Python constant.",
                List.of("Leave it out of what forward returns, or wrap it in torch.tensor."),
                List.of(new Occurrence("", null, List.of("output")))));
    }

    private static String kindOf(Argument output) {
        if (output instanceof Argument.Int) {
            return "int";
        } else if (output instanceof Argument.Real) {
            return "float";
        } else if (output instanceof Argument.Bool) {
            return "bool";
        } else if (output instanceof Argument.Text) {
            return "string";
        }
        return output instanceof Argument.None ? "none" : "value";
    }
}
