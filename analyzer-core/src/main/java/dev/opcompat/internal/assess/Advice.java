package dev.opcompat.internal.assess;

import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What to do about a finding. Whatever it says of another profile comes from lowering the same program by that one. */
final class Advice {
    /** How a program fares on another profile. */
    private record Elsewhere(Set<SavedCall> refused, boolean isBlocked) {}

    private final Profile profile;
    private final Dialect dialect;
    private final Function<Profile, List<Diagnostic>> diagnostics;
    private final Map<String, Elsewhere> elsewhere = new HashMap<>();

    Advice(Profile profile, Dialect dialect, Function<Profile, List<Diagnostic>> diagnostics) {
        this.profile = profile;
        this.dialect = dialect;
        this.diagnostics = diagnostics;
    }

    List<String> on(FindingDraft finding) {
        if (finding.kind() == FindingKind.FORBIDDEN) {
            return List.of();
        }
        Set<String> advice = new LinkedHashSet<>();
        for (Refusal refusal : finding.refusals()) {
            String byKind =
                    profile.traits().advice().getOrDefault(refusal.kind().id(), "");
            advice.add(refusal.advice().isEmpty() ? byKind.replace("{profile}", profile.id()) : refusal.advice());
        }
        advice.remove("");
        if (advice.isEmpty() && dialect == Dialect.ATEN && Semantics.isCustom(finding.operator())) {
            advice.add(profile.traits().customOperators());
            advice.add("If the backend already has it, list it under 'supported' in a profile that extends "
                    + profile.id() + ".");
        }
        if (finding.refusals().stream().allMatch(Refusal::onlyIfDynamic)) {
            advice.add("Export this part of the model with static sizes.");
        }
        if (finding.severity() == Severity.UNCERTAIN) {
            advice.add("Run the real backend on this program once, to be sure.");
        }
        boolean blamesAnOperator =
                finding.refusals().stream().noneMatch(each -> each.chain().isEmpty());
        if (finding.severity() != Severity.WARNING && blamesAnOperator) {
            addOtherVersions(finding, advice);
            addOtherBackends(finding, advice);
        }
        advice.remove("");
        return List.copyOf(advice);
    }

    private void addOtherVersions(FindingDraft finding, Set<String> advice) {
        String id = profile.id();
        List<String> versions = BundledProfiles.versionsOf(BundledProfiles.nameOf(id));
        int position = versions.indexOf(id.split("\\+", -1)[0]);
        if (position < 0) {
            return;
        }
        String version = versions.get(position);
        String chosen = id.substring(version.length());
        boolean isOfVersions =
                finding.kind() == FindingKind.VERSION_TOO_NEW || finding.kind() == FindingKind.CONVERSION_FAILS;
        List<String> variants = BundledProfiles.variantsOf(id).stream()
                .filter(variant -> dialect == Dialect.ATEN && (isOfVersions || !BundledProfiles.isDerived(id, variant)))
                .filter(variant -> takes(version + "+" + variant, finding))
                .toList();
        if (!variants.isEmpty()) {
            advice.add(version + " takes it with " + listed(variants, "or") + ".");
        }
        List<String> newer = versions.subList(0, position).stream()
                .map(each ->
                        chosen.isEmpty() || BundledProfiles.variantsOf(each).contains(chosen.substring(1))
                                ? each + chosen
                                : each)
                .filter(each -> takes(each, finding))
                .toList();
        if (!newer.isEmpty()) {
            advice.add("Upgrade: " + newer.get(newer.size() - 1) + " takes it.");
        }
    }

    /** A backend that something else in the program blocks is no way out. */
    private void addOtherBackends(FindingDraft finding, Set<String> advice) {
        List<String> taking = BundledProfiles.names().stream()
                .filter(name -> !name.equals(BundledProfiles.nameOf(profile.id())))
                .filter(name -> !BundledProfiles.precedes(name, profile.id()))
                .filter(name -> takes(name, finding) && !on(name).isBlocked())
                .map(name -> BundledProfiles.get(name).id())
                .toList();
        if (!taking.isEmpty()) {
            advice.add(listed(taking, "and") + (taking.size() == 1 ? " takes" : " take") + " it.");
        }
    }

    private boolean takes(String id, FindingDraft finding) {
        return BundledProfiles.get(id).takes(dialect)
                && finding.calls().stream().noneMatch(on(id).refused()::contains);
    }

    private Elsewhere on(String id) {
        return elsewhere.computeIfAbsent(id, unused -> {
            List<Diagnostic> there = diagnostics.apply(BundledProfiles.get(id));
            Set<SavedCall> refused = there.stream()
                    .filter(each -> each.refusal().impact() != Severity.WARNING
                            || each.refusal().onlyIfDynamic())
                    .map(Diagnostic::origin)
                    .collect(Collectors.toSet());
            return new Elsewhere(refused, LoweredGraph.verdictOf(there) == Verdict.BLOCKED);
        });
    }

    private static String listed(List<String> names, String conjunction) {
        int last = names.size() - 1;
        return last == 0
                ? names.get(0)
                : String.join(", ", names.subList(0, last)) + " " + conjunction + " " + names.get(last);
    }
}
