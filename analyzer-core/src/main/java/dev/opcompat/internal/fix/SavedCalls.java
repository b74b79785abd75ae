package dev.opcompat.internal.fix;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/** The calls of a program that the written module could rewrite, each with what rules ask of it. */
final class SavedCalls {
    private static final Operator AUTOCAST = Operator.parse("higher_order.wrap_with_autocast");

    /** One call. It has a layout of its own if a tensor that it gets is channels-last. */
    record Entry(Operation operation, String types, CallForm.Context context) {
        CallForm form() {
            return operation.form();
        }

        SavedCall origin() {
            return operation.origin();
        }

        boolean isMatchedBy(FixRule rule) {
            return rule.types().equals(types)
                    && rule.operator().equals(operation.operator())
                    && rule.appliesTo(form().in(context));
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final IdentityHashMap<CallForm, String> types = new IdentityHashMap<>();
    private final boolean hasAutocast;

    private SavedCalls(boolean hasAutocast) {
        this.hasAutocast = hasAutocast;
    }

    /** The module leaves autocast regions alone, and the graph does not tell their calls from those under no_grad. */
    static List<Entry> of(ModelGraph model) {
        SavedCalls calls = new SavedCalls(!model.callsOf(AUTOCAST).isEmpty());
        calls.add(model.asSaved());
        return calls.entries;
    }

    private void add(OperationGraph graph) {
        OperationGraph.Builder values = graph.next();
        BitSet read = graph.readValues();
        BitSet none = new BitSet();
        for (Operation operation : graph.operations()) {
            operation.bodies().forEach(this::add);
            if (operation.form().lineage().doubt() == null
                    && !(hasAutocast && operation.origin().inRegion())) {
                entries.add(new Entry(
                        operation,
                        types.computeIfAbsent(operation.form(), CallTypes::of),
                        values.contextOf(operation, read, none)));
            }
        }
    }
}
