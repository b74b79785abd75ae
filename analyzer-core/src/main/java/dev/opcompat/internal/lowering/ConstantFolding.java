package dev.opcompat.internal.lowering;

import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.profile.Stage;

/** Removes the calls that a stage computes ahead of time, as they read constants alone. */
final class ConstantFolding {
    private ConstantFolding() {}

    static OperationGraph of(OperationGraph graph, Stage stage) {
        Condition folds = Condition.recorded(stage.settings().foldsConstants());
        OperationGraph.Builder next = graph.next();
        for (Operation operation : graph.operations()) {
            boolean isKnown = readsOnlyConstants(operation, next) && isFoldable(operation.form(), stage, folds);
            for (int result : isKnown ? operation.results() : new int[0]) {
                if (result >= 0) {
                    next.setConstant(result);
                }
            }
            // Only tensors are replaced by constants. A call that gives a number stays if anything reads the number.
            if (!isKnown || !(operation.form().results().get(0) instanceof TensorValue)) {
                next.add(operation);
            }
        }
        return next.build(graph.outputs());
    }

    /** A call that reads nothing was not folded when it was recorded, or it would not be here. */
    private static boolean readsOnlyConstants(Operation operation, OperationGraph.Builder graph) {
        int[] operands = operation.operands();
        for (int value : operands) {
            if (!graph.isConstant(value)) {
                return false;
            }
        }
        return operands.length > 0;
    }

    private static boolean isFoldable(CallForm form, Stage stage, Condition folds) {
        if (form.dialect() != stage.dialect()
                || form.results().isEmpty()
                || form.operator().isHigherOrder()) {
            return false;
        }
        Call call = form.in(CallForm.Context.PLAIN);
        return !form.semantics().random() && (folds.holds(call) || folds.isUndecided(call));
    }
}
