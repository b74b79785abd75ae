package dev.opcompat.internal.lowering;

import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.report.FindingKind;

/** Checks of the branches and loop bodies of a program. */
final class BodyChecks {
    private BodyChecks() {}

    /**
     * For a backend that takes a layer in the main graph and fails on it in a body, as when the layer is kept whole for a
     * delegate that never looks there.
     */
    static void layersInBodies(Inspection inspection) {
        OperationGraph graph = inspection.live();
        for (Operation holder : graph.operations()) {
            if (inspection.is("holders", holder.operator())) {
                holder.bodies().forEach(body -> refuseLayers(inspection, graph, holder.passedTo(body), body));
            }
        }
    }

    private static void refuseLayers(Inspection inspection, OperationGraph graph, int[] passed, OperationGraph body) {
        Condition when = Condition.recorded(inspection.settings().when());
        for (Operation layer : body.withoutDeadCode(false).operations()) {
            int[] weight = layer.valuesOf("weight");
            boolean isPassedIn = weight.length == 1 && weight[0] >= 0 && weight[0] < passed.length;
            int operand = isPassedIn ? passed[weight[0]] : -1;
            if (inspection.is("layers", layer.operator())
                    && (weight.length == 0 || (operand >= 0 && graph.isConstant(operand)))
                    && when.holds(layer.form().in(CallForm.Context.PLAIN))) {
                inspection.refuse(
                        layer.origin(),
                        FindingKind.LOWERING_FAILS,
                        inspection.settings().reason(),
                        inspection.settings().advice());
            }
        }
    }
}
