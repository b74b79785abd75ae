package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The refused calls of one saved operator that make one finding. */
final class Trouble {
    /** A refused call, and how the backend met it. */
    record Case(CallForm form, CallForm.Setting setting) {}

    private final FindingKind kind;
    private final Severity severity;
    private final List<Site> sites = new ArrayList<>();
    private final List<Case> cases = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private final Set<Refusal> known = Collections.newSetFromMap(new IdentityHashMap<>());

    private Trouble(FindingKind kind, Severity severity) {
        this.kind = kind;
        this.severity = severity;
    }

    /** In order of first occurrence, nested graphs included. */
    static List<Trouble> in(Judgement judgement, boolean blocks) {
        Map<String, Trouble> byId = new LinkedHashMap<>();
        collect(judgement, blocks, Severity.INFO, byId);
        return List.copyOf(byId.values());
    }

    /** Only refusals that are worse than what is sure of the whole graph already. */
    private static void collect(Judgement judgement, boolean blocks, Severity ofWhole, Map<String, Trouble> byId) {
        List<Site> sites = judgement.flow().sites();
        for (int index = 0; index < sites.size(); index++) {
            Site site = sites.get(index);
            Outcome outcome = judgement.outcome(index);
            if (outcome == null) {
                continue;
            }
            Severity surely = Severity.INFO;
            for (Refusal refusal : outcome.refusals()) {
                Severity severity = ifItHappens(refusal, blocks);
                surely = !refusal.uncertain() && severity.compareTo(surely) > 0 ? severity : surely;
            }
            for (Refusal refusal : outcome.refusals()) {
                // A doubt adds nothing to a call that is sure to fail as badly.
                Severity severity = ifItHappens(refusal, blocks);
                if (severity.compareTo(ofWhole) > 0 && (!refusal.uncertain() || severity.compareTo(surely) > 0)) {
                    troubleFor(refusal, blocks, byId).add(site, outcome, refusal);
                }
            }
            // What falls back as a whole takes its body with it, but the body must still be lowered.
            for (Dataflow body : site.bodies()) {
                collect(judgement.ofBody(body), blocks, surely == Severity.FALLBACK ? surely : ofWhole, byId);
            }
        }
    }

    private static Trouble troubleFor(Refusal refusal, boolean blocks, Map<String, Trouble> byId) {
        boolean depends = refusal.uncertain() && refusal.kind() != FindingKind.UNRECORDED;
        FindingKind kind = depends ? FindingKind.DEPENDS_ON_DETAILS : refusal.kind();
        String id = kind.id() + ":" + refusal.chain().get(0);
        Trouble trouble = byId.get(id);
        if (trouble == null) {
            trouble = new Trouble(kind, refusal.uncertain() ? Severity.UNCERTAIN : ifItHappens(refusal, blocks));
            byId.put(id, trouble);
        }
        return trouble;
    }

    static Severity ifItHappens(Refusal refusal, boolean blocks) {
        return blocks || !refusal.allowsFallback() ? Severity.BLOCKED : Severity.FALLBACK;
    }

    @SuppressWarnings("ReferenceEquality") // the same call, not an equal one
    private void add(Site site, Outcome outcome, Refusal refusal) {
        if (sites.isEmpty() || sites.get(sites.size() - 1) != site) {
            sites.add(site);
        }
        if (known.add(refusal)) {
            refusals.add(refusal);
            cases.add(new Case(site.form(), outcome.setting()));
        }
    }

    Finding finding(Profile profile) {
        Set<Operator> causes = new LinkedHashSet<>();
        List<List<Operator>> chains = new ArrayList<>();
        for (Refusal refusal : refusals) {
            if (causes.add(refusal.operator())) {
                chains.add(refusal.chain());
            }
        }
        String consequence = severity == Severity.FALLBACK
                ? " That part falls back to " + profile.traits().fallsBackTo() + "."
                : "";
        return new Finding(
                kind,
                severity,
                chains.get(0).get(0),
                severity == Severity.UNCERTAIN ? List.of() : List.copyOf(causes),
                chains,
                Reasons.of(refusals, profile.traits()) + consequence,
                Advice.on(this, profile),
                Occurrences.of(sites));
    }

    FindingKind kind() {
        return kind;
    }

    Severity severity() {
        return severity;
    }

    List<Case> cases() {
        return cases;
    }

    List<Refusal> refusals() {
        return refusals;
    }
}
