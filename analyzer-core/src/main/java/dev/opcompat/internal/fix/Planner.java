package dev.opcompat.internal.fix;

import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Recipe;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the fixes for one program on one backend. Whether a fix helps is always decided by lowering with it. */
public final class Planner {
    private final ModelGraph model;
    private final Profile profile;
    private final Proofs proofs;
    private final Map<SavedCall, List<String>> curedBy = new HashMap<>();
    private List<SavedCalls.Entry> calls = List.of();
    private FixPlan plan = FixPlan.EMPTY;
    private List<Diagnostic> remaining;

    private Planner(ModelGraph model, Profile profile, List<Diagnostic> diagnostics) {
        this.model = model;
        this.profile = profile;
        this.proofs = Proofs.of(profile);
        this.remaining = diagnostics;
    }

    /** The diagnostics are those of the program as it is. */
    public static Planner of(ModelGraph model, Profile profile, List<Diagnostic> diagnostics) {
        Planner planner = new Planner(model, profile, diagnostics);
        if (model.dialect() == Dialect.ATEN && !planner.proofs.isEmpty() && planner.isWorthTrying()) {
            planner.calls = SavedCalls.of(model);
            planner.tryWhatSolvesFindings(true);
            planner.tryOwnRecipes();
            planner.tryPairsOfReals();
            planner.tryWhatSolvesFindings(false);
        }
        return planner;
    }

    public FixPlan plan() {
        return plan;
    }

    /** Whether the plan rids the call of its worst refusal. */
    public boolean cures(SavedCall call) {
        return curedBy.containsKey(call);
    }

    /** The recipe for the first of these calls that a recipe cures. */
    public Optional<Recipe> recipeFor(Collection<SavedCall> refused) {
        return refused.stream()
                .flatMap(call -> Stream.ofNullable(curedBy.get(call)))
                .findFirst()
                .map(functions -> RecipeText.of(functions, proofs));
    }

    /** Most programs have only fallbacks that no recipe is about, and should not pay for planning. */
    private boolean isWorthTrying() {
        return refused(remaining).entrySet().stream()
                .anyMatch(each -> each.getValue() == Severity.BLOCKED
                        || (mayCureFallbacks(profile)
                                && !Recipes.about(each.getKey().operator().toString())
                                        .isEmpty()));
    }

    /** Falling back to a runtime's own kernel costs less than the many calls of a recipe. */
    static boolean mayCureFallbacks(Profile profile) {
        return profile.runtime() == null;
    }

    private void tryOwnRecipes() {
        Map<SavedCall, Severity> refused = refused(remaining);
        List<FixRule> rules = new ArrayList<>();
        Set<CallForm> tried = Collections.newSetFromMap(new IdentityHashMap<>());
        for (SavedCalls.Entry call : calls) {
            Severity impact = refused.get(call.origin());
            boolean counts = impact == Severity.BLOCKED || (impact == Severity.FALLBACK && mayCureFallbacks(profile));
            if (counts && rules.stream().noneMatch(call::isMatchedBy) && tried.add(call.form())) {
                ruleFor(call, Objects.requireNonNull(impact)).ifPresent(rules::add);
            }
        }
        adoptIfBetter(plan.withRules(rules), List.of());
    }

    /**
     * A recipe takes and gives complex tensors, and a backend may have no way to make one. So the calls around a refused
     * one are rewritten too, until only pairs of reals pass between them.
     */
    private void tryPairsOfReals() {
        Map<SavedCall, Severity> refused = refused(remaining);
        List<SavedCalls.Entry> complex =
                calls.stream().filter(call -> CallTypes.isComplex(call.types())).toList();
        if (complex.stream().noneMatch(call -> refused.get(call.origin()) == Severity.BLOCKED)) {
            return;
        }
        List<FixRule> rules = new ArrayList<>();
        for (SavedCalls.Entry call : complex) {
            if (rules.stream().noneMatch(call::isMatchedBy)) {
                ruleFor(call, Severity.BLOCKED).ifPresent(rules::add);
            }
        }
        int fewest = blockersAfter(plan.withRules(rules));
        for (FixRule rule : List.copyOf(rules)) {
            List<FixRule> others =
                    rules.stream().filter(each -> !each.equals(rule)).toList();
            // A view costs nothing, and a recipe cannot read the lazy result of conj.
            if (Semantics.of(rule.operator()).views().isEmpty() && blockersAfter(plan.withRules(others)) <= fewest) {
                rules.remove(rule);
            }
        }
        adoptIfBetter(
                plan.withRules(rules),
                rules.isEmpty() ? List.of() : rules.get(0).functions());
    }

    /** Some findings are cured elsewhere: by an edit of the program, or by rewriting a call before the refused one. */
    private void tryWhatSolvesFindings(boolean edits) {
        List<String> functions = remaining.stream()
                .filter(each -> each.refusal().impact() == Severity.BLOCKED)
                .map(each -> each.refusal().kind().id())
                .distinct()
                .flatMap(kind -> Recipes.about(kind).stream())
                .filter(name -> Recipes.function(name).editsProgram() == edits
                        && !proofs.casesOf(name).isEmpty())
                .toList();
        for (String function : functions) {
            List<String> operators = Recipes.function(function).operators();
            List<FixRule> rules = calls.stream()
                    .filter(call -> operators.contains(call.form().operator().toString()))
                    .flatMap(call -> FixRule.candidates(call.form(), proofs).stream())
                    .filter(rule -> rule.recipe().equals(function))
                    .toList();
            adoptIfBetter(edits ? plan.withEdit(function) : plan.withRules(rules), List.of(function));
        }
    }

    /** The first rule whose steps, judged alone, fare better than the call. A mere fallback is not worth a cast. */
    private Optional<FixRule> ruleFor(SavedCalls.Entry call, Severity impact) {
        return FixRule.candidates(call.form(), proofs).stream()
                .filter(rule -> call.isMatchedBy(rule)
                        && (impact == Severity.BLOCKED || rule.cast().isEmpty()))
                .filter(rule -> {
                    ModelGraph steps = FixedGraphs.ofSteps(model, call.operation(), rule);
                    return isBetter(
                            refused(Conversion.by(profile).lower(steps).diagnostics())
                                    .get(call.origin()),
                            impact);
                })
                .findFirst();
    }

    /**
     * Takes over the part of a plan that cures calls, provided that it makes none worse.
     *
     * @param credited the functions to name for a call that is cured without being rewritten. If there are none, each new
     *     rule must cure a call of its own.
     */
    private void adoptIfBetter(FixPlan proposed, List<String> credited) {
        if (proposed.rules().equals(plan.rules()) && proposed.edits().equals(plan.edits())) {
            return;
        }
        Map<SavedCall, Severity> before = refused(remaining);
        FixedProgram fixed = new FixedProgram(model, calls, profile, proposed);
        Map<SavedCall, Severity> after = refused(fixed.diagnostics());
        Set<FixRule> useful = new HashSet<>(plan.rules());
        Set<FixRule> harmful = new HashSet<>();
        fixed.rewritten().forEach((call, rule) -> {
            if (!credited.isEmpty() || isBetter(after.get(call), before.get(call))) {
                useful.add(rule);
            } else if (after.get(call) == Severity.BLOCKED && before.get(call) != Severity.BLOCKED) {
                harmful.add(rule);
            }
        });
        FixPlan trimmed = proposed.keeping(rule -> useful.contains(rule) && !harmful.contains(rule));
        if (trimmed.rules().size() < proposed.rules().size()) {
            adoptIfBetter(trimmed, credited);
            return;
        }
        List<SavedCall> cured = before.keySet().stream()
                .filter(call -> isBetter(after.get(call), before.get(call)))
                .toList();
        boolean blocksAnother = after.keySet().stream()
                .anyMatch(call -> after.get(call) == Severity.BLOCKED && before.get(call) != Severity.BLOCKED);
        if (!cured.isEmpty() && !blocksAnother) {
            for (SavedCall call : cured) {
                FixRule rule = fixed.rewritten().get(call);
                List<String> functions = rule == null ? credited : rule.functions();
                curedBy.put(call, functions.isEmpty() ? proposed.rules().get(0).functions() : functions);
            }
            plan = proposed;
            remaining = fixed.diagnostics();
        }
    }

    private int blockersAfter(FixPlan proposed) {
        return Collections.frequency(
                refused(new FixedProgram(model, calls, profile, proposed).diagnostics())
                        .values(),
                Severity.BLOCKED);
    }

    /** Null stands for no refusal. */
    private static boolean isBetter(@Nullable Severity one, @Nullable Severity other) {
        return other != null && (one == null || one.compareTo(other) < 0);
    }

    /** The worst that may happen to each call. A doubt counts as if it had come true, since a fix must remove it too. */
    private static Map<SavedCall, Severity> refused(List<Diagnostic> diagnostics) {
        Map<SavedCall, Severity> worst = new HashMap<>();
        for (Diagnostic each : diagnostics) {
            // What a check says of the program's inputs or outputs has a new origin at each lowering.
            if (each.refusal().impact() != Severity.WARNING && each.origin().position() > 0) {
                worst.merge(each.origin(), each.refusal().impact(), (one, other) -> isBetter(one, other) ? other : one);
            }
        }
        return worst;
    }
}
