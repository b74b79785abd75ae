package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.internal.profile.StageSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Lowers programs by one profile.
 *
 * @param lowers false for a graph that the backend has lowered already: each call then meets its converter as it is
 * @param assumeDynamicShapes whether to take every converter to support them
 */
public record Conversion(Profile profile, boolean lowers, boolean assumeDynamicShapes) {
    /** With the backend's default settings. */
    public static Conversion by(Profile profile) {
        return new Conversion(profile, true, false);
    }

    /** The profile must take the program's dialect. */
    public LoweredGraph lower(ModelGraph model) {
        OperationGraph graph = lowers && profile.functionalizes() ? model.functional() : model.asSaved();
        OperationGraph offered = graph;
        Map<Operation, Operation> leaders = Map.of();
        Diagnostics diagnostics = new Diagnostics();
        Stage converting = profile.converting();
        boolean hasEntered = false;
        for (Stage stage : profile.stages()) {
            hasEntered |=
                    stage.admits(model.dialect()) && (lowers || stage.name().equals(converting.name()));
            if (!hasEntered) {
                continue;
            }
            for (StageSettings.Check check : stage.settings().checks()) {
                GraphCheck.named(check.name()).run(new Inspection(model, stage, check, diagnostics));
            }
            StagePass pass = new StagePass(this, stage, diagnostics);
            StagePass.Result result = pass.run(graph);
            graph = withWriteBacks(result.next(), model, stage);
            if (stage.name().equals(converting.name())) {
                offered = result.met();
                leaders = pass.leaders();
            }
        }
        return new LoweredGraph(offered, leaders, diagnostics::refusalOf, graph, diagnostics.all());
    }

    /** The calls that a stage's lowering makes of one, of which little may be known. */
    public List<CallForm> stepsOf(Stage stage, Lowering lowering, CallForm form) {
        return new Expander(profile, stage, form, form.in(CallForm.Context.PLAIN)).stepsOf(lowering);
    }

    private static OperationGraph withWriteBacks(OperationGraph graph, ModelGraph model, Stage stage) {
        if (stage.settings().writeBack().isEmpty() || model.writers().isEmpty()) {
            return graph;
        }
        Operator kernel = Operator.parse(stage.settings().writeBack());
        List<Operation> operations = new ArrayList<>(graph.operations());
        for (List<SavedCall> writers : model.writers().values()) {
            for (SavedCall writer : writers.subList(0, Math.min(1, writers.size()))) {
                CallForm.Lineage lineage =
                        CallForm.Lineage.saved(writer.operator()).then(List.of(kernel));
                CallForm form = CallForm.partial(stage.gives(), lineage, List.of(), List.of());
                operations.add(new Operation(form, new int[0][], new int[0], writer));
            }
        }
        return graph.withOperations(operations);
    }
}
