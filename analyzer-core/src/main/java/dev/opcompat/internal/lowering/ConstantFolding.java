package dev.opcompat.internal.lowering;

import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.profile.Stage;
import java.util.Arrays;
import java.util.IdentityHashMap;

/** Removes the calls that a stage computes ahead of time, as they read constants alone. */
final class ConstantFolding {
    private static final Condition DYNAMIC_RESULTS = Condition.recorded("dynamic(outputs)");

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

    /** The same calls, with those results marked as constants that the backend knows while it converts. */
    static OperationGraph tracked(OperationGraph graph) {
        OperationGraph.Builder next = graph.next();
        IdentityHashMap<CallForm, Boolean> computable = new IdentityHashMap<>();
        for (Operation operation : graph.operations()) {
            if (readsNoRunTimeValue(operation, next)
                    && computable.computeIfAbsent(operation.form(), ConstantFolding::isComputable)) {
                Arrays.stream(operation.results()).filter(value -> value >= 0).forEach(next::setConstant);
            }
            next.add(operation.withBodiesMapped(body -> withWeightsOf(graph, operation, body)));
        }
        return next.build(graph.outputs());
    }

    /** A weight that is passed into a body stays a constant. */
    private static OperationGraph withWeightsOf(OperationGraph outer, Operation holder, OperationGraph body) {
        OperationGraph.Builder next = body.next();
        int[] passed = holder.passedTo(body);
        for (int input = 0; input < passed.length; input++) {
            if (passed[input] >= 0 && passed[input] < outer.inputs().size() && outer.isConstant(passed[input])) {
                next.setConstant(input);
            }
        }
        body.operations().forEach(next::add);
        return next.build(body.outputs());
    }

    private static boolean readsNoRunTimeValue(Operation operation, OperationGraph.Builder graph) {
        CallForm form = operation.form();
        for (int position = 0; position < operation.inputs().length; position++) {
            for (int value : operation.inputs()[position]) {
                if (value >= 0 && !graph.isConstant(value) && !readsOnlyTheShape(form, position)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isComputable(CallForm form) {
        return !form.semantics().random()
                && !form.operator().isHigherOrder()
                && !form.is(CallForm.Mark.POSSIBLE)
                && !DYNAMIC_RESULTS.holds(form.in(CallForm.Context.PLAIN));
    }

    private static boolean readsOnlyTheShape(CallForm form, int position) {
        return position < form.names().size()
                && form.semantics().shapeOnly().contains(form.names().get(position));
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
