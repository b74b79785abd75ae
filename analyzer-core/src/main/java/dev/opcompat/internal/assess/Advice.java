package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.fix.Planner;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Recipe;
import dev.opcompat.report.Severity;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What to do about a finding. Whatever it says of another profile comes from lowering the same program by that one. */
final class Advice {
    private static final Set<FindingKind> OF_A_MISSING_KERNEL =
            EnumSet.of(FindingKind.NO_CONVERTER, FindingKind.NOT_CORE_ATEN, FindingKind.NO_OUT_VARIANT);

    private final Profile profile;
    private final Dialect dialect;
    private final Elsewhere elsewhere;
    private final Planner planner;
    private final SavedProgram program;

    Advice(Profile profile, Dialect dialect, Elsewhere elsewhere, Planner planner, SavedProgram program) {
        this.program = program;
        this.planner = planner;
        this.profile = profile;
        this.dialect = dialect;
        this.elsewhere = elsewhere;
    }

    Optional<Recipe> recipeFor(FindingDraft finding) {
        return finding.severity() == Severity.WARNING ? Optional.empty() : planner.recipeFor(finding.calls());
    }

    List<String> on(FindingDraft finding) {
        Set<String> advice = new LinkedHashSet<>();
        recipeFor(finding).ifPresent(recipe -> advice.add(rewriting(finding, recipe)));
        if (finding.kind() == FindingKind.FORBIDDEN) {
            return List.copyOf(advice);
        }
        addRemedies(finding, advice);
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
            if (finding.severity() == Severity.BLOCKED && recipeFor(finding).isEmpty() && needsACut(finding, advice)) {
                advice.add(
                        dialect == Dialect.ATEN
                                ? program.cutAround(finding.calls())
                                : "Inspect the .pt2 that this file was made from, where 'opcompat fix' may rewrite the call.");
            }
            addOtherBackends(finding, advice);
        }
        advice.remove("");
        return List.copyOf(advice);
    }

    /** What the refusal itself, the list of remedies, and the profile say, in that order. */
    private void addRemedies(FindingDraft finding, Set<String> advice) {
        Optional<CallForm> saved = program.formOf(finding.calls().iterator().next());
        boolean hasRecipe = !advice.isEmpty();
        Set<String> remedies = new LinkedHashSet<>();
        for (Refusal refusal : finding.refusals()) {
            List<Operator> chain = refusal.chain();
            String refused = chain.isEmpty() ? "" : chain.get(chain.size() - 1).toString();
            boolean isReplaced = hasRecipe || !refusal.advice().isEmpty();
            remedies.add(refusal.advice());
            for (Remedies.Remedy remedy : saved.map(
                            form -> Remedies.of(BundledProfiles.nameOf(profile.id()), refusal.kind(), form))
                    .orElse(List.of())) {
                if (!(remedy.replaces() && hasRecipe)) {
                    remedies.add(remedy.advice().replace("{refused}", refused.substring(refused.indexOf('.') + 1)));
                }
                isReplaced |= remedy.replaces();
            }
            String byKind =
                    profile.traits().advice().getOrDefault(refusal.kind().id(), "");
            remedies.add(isReplaced ? "" : byKind.replace("{profile}", profile.id()));
        }
        remedies.remove("");
        if (remedies.isEmpty() && !hasRecipe && dialect == Dialect.ATEN && Semantics.isCustom(finding.operator())) {
            remedies.add(profile.traits().customOperators());
            remedies.add("If the backend already has it, list it under 'supported' in a profile that extends "
                    + profile.id() + ".");
        } else if (remedies.isEmpty() && finding.severity() == Severity.BLOCKED) {
            nearestPassing(finding).ifPresent(remedies::add);
        }
        remedies.remove("");
        advice.addAll(remedies);
    }

    /** The condition under which the call would have passed, if that is all that stops it. */
    private static Optional<String> nearestPassing(FindingDraft finding) {
        Refusal first = finding.refusals().get(0);
        boolean isOneCause = finding.refusals().stream()
                .allMatch(each -> each.chain().size() == 1 && each.when().equals(first.when()));
        return isOneCause
                        && first.kind() != FindingKind.NO_CONVERTER
                        && !first.when().isEmpty()
                        && !first.onlyIfDynamic()
                ? Optional.of("This does not happen if "
                        + Condition.recorded(first.when()).negated().inWords()
                        + ". Such a change to the call may change its results.")
                : Optional.empty();
    }

    /** Writing a kernel is more work than most users will take on, so that advice does not count. */
    private static boolean needsACut(FindingDraft finding, Set<String> advice) {
        return advice.isEmpty() || OF_A_MISSING_KERNEL.contains(finding.kind());
    }

    private String rewriting(FindingDraft finding, Recipe recipe) {
        long cured = finding.calls().stream().filter(planner::cures).count();
        String which = cured == finding.calls().size() ? "" : ", which solves " + cured + " of these calls";
        return "Run 'opcompat fix'" + which + ". Its recipe " + recipe.name() + " "
                + recipe.summary().substring(0, 1).toLowerCase(Locale.ROOT)
                + recipe.summary().substring(1) + " "
                + recipe.price();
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
                .filter(Remedies::isAlternative)
                .filter(name -> !name.equals(BundledProfiles.nameOf(profile.id())))
                .filter(name -> !BundledProfiles.precedes(name, profile.id()))
                .filter(name -> takes(name, finding) && !elsewhere.isBlocked(BundledProfiles.get(name)))
                .map(name -> BundledProfiles.get(name).id())
                .toList();
        if (!taking.isEmpty()) {
            advice.add(listed(taking, "and") + (taking.size() == 1 ? " takes" : " take") + " it.");
        }
    }

    private boolean takes(String id, FindingDraft finding) {
        return BundledProfiles.get(id).takes(dialect) && elsewhere.takes(BundledProfiles.get(id), finding.calls());
    }

    private static String listed(List<String> names, String conjunction) {
        int last = names.size() - 1;
        return last == 0
                ? names.get(0)
                : String.join(", ", names.subList(0, last)) + " " + conjunction + " " + names.get(last);
    }
}
