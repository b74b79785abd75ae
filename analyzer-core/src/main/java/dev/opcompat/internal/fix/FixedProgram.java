package dev.opcompat.internal.fix;

import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.FixReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** A program after a plan, and what a profile then says of it. */
public final class FixedProgram {
    private final FixPlan plan;
    private final List<String> edits = new ArrayList<>();
    private final Map<SavedCall, FixRule> rewritten = new LinkedHashMap<>();
    private final List<Diagnostic> diagnostics;
    private final Proofs proofs;

    public FixedProgram(ModelGraph model, Profile profile, FixPlan plan) {
        this(model, SavedCalls.of(model), profile, plan);
    }

    FixedProgram(ModelGraph model, List<SavedCalls.Entry> calls, Profile profile, FixPlan plan) {
        this.plan = plan;
        this.proofs = Proofs.of(profile);
        ModelGraph edited = model;
        for (String edit : plan.edits()) {
            Optional<ModelGraph> next = ProgramEdits.apply(edit, edited);
            next.ifPresent(unused -> edits.add(edit));
            edited = next.orElse(edited);
        }
        // No proof has a channels-last tensor, and where layouts matter, most kernels refuse one.
        boolean mindsLayouts =
                profile.stages().stream().anyMatch(stage -> stage.settings().followsLayouts())
                        && hasChannelsLastInput(edited.asSaved());
        for (SavedCalls.Entry call : calls) {
            if (!mindsLayouts || call.context().channelsLast() == 0) {
                for (FixRule rule : plan.rules()) {
                    if (call.isMatchedBy(rule)) {
                        rewritten.put(call.origin(), rule);
                        break;
                    }
                }
            }
        }
        FixedGraphs graphs = new FixedGraphs(rewritten);
        ModelGraph fixed = plan.isEmpty() ? model : edited.mapped(graphs::of);
        this.diagnostics =
                graphs.forEachCall(Conversion.by(profile).lower(fixed).diagnostics());
    }

    private static boolean hasChannelsLastInput(OperationGraph graph) {
        return IntStream.range(0, graph.inputs().size()).anyMatch(graph.next()::isChannelsLast);
    }

    public FixPlan plan() {
        return plan;
    }

    /** Each goes back to a call of the program as it was saved. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** The edits, and then each recipe that rewrites a call, in the order of the program. */
    public List<FixReport.Fix> fixes() {
        Map<String, List<SavedCall>> byRecipe = new LinkedHashMap<>();
        Map<String, Set<String>> functions = new HashMap<>();
        BiConsumer<String, List<SavedCall>> note = (function, calls) -> {
            String recipe = Recipes.function(function).recipe();
            byRecipe.computeIfAbsent(recipe, unused -> new ArrayList<>()).addAll(calls);
            functions.computeIfAbsent(recipe, unused -> new LinkedHashSet<>()).add(function);
        };
        edits.forEach(edit -> note.accept(edit, List.of()));
        rewritten.forEach((call, rule) -> rule.functions().forEach(function -> note.accept(function, List.of(call))));
        return byRecipe.entrySet().stream()
                .map(each -> new FixReport.Fix(
                        RecipeText.of(List.copyOf(functions.getOrDefault(each.getKey(), Set.of())), proofs),
                        each.getValue().stream()
                                .map(SavedCall::operator)
                                .distinct()
                                .toList(),
                        each.getValue().size()))
                .toList();
    }

    Map<SavedCall, FixRule> rewritten() {
        return rewritten;
    }
}
