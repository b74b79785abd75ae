package dev.opcompat.internal.lowering;

import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.program.Size;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The graph that a new export with the example inputs gives: only the sizes that depend on data stay dynamic. */
final class ExampleSizes {
    private ExampleSizes() {}

    static OperationGraph of(OperationGraph graph) {
        OperationGraph.Builder next = graph.next();
        IdentityHashMap<CallForm, CallForm> forms = new IdentityHashMap<>();
        for (Operation operation : graph.operations()) {
            CallForm form = forms.computeIfAbsent(operation.form(), each -> each.mapped(ExampleSizes::fixed));
            if (givesAKnownSize(operation.form())) {
                Arrays.stream(operation.results()).filter(value -> value >= 0).forEach(next::setConstant);
            } else {
                next.add(operation.with(form));
            }
        }
        return next.build(graph.outputs());
    }

    private static boolean givesAKnownSize(CallForm form) {
        List<@Nullable Object> results = form.results();
        return results.size() == 1 && results.get(0) instanceof Size.Symbolic size && size.hint() != null;
    }

    private static @Nullable Object fixed(@Nullable Object value) {
        if (value instanceof TensorValue tensor && tensor.shape() instanceof List<?> shape) {
            return tensor.withShape(Call.leaves(Call.mapLeaves(shape, ExampleSizes::fixed)));
        }
        return value instanceof Size.Symbolic size && size.hint() != null ? size.hint() : value;
    }
}
