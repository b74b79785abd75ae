package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Diagnostic;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What findings ask about the program as it was saved: a call's arguments, its work, and where it stands. */
final class SavedProgram {
    private final OperationGraph graph;
    private final IdentityHashMap<SavedCall, Operation> operations = new IdentityHashMap<>();
    private final IdentityHashMap<CallForm, Double> work = new IdentityHashMap<>();
    private double total;
    private @Nullable Cuts cuts;

    SavedProgram(ModelGraph model) {
        this.graph = model.asSaved();
        graph.forEachOperation(operation -> {
            operations.put(operation.origin(), operation);
            total += workOf(operation);
        });
    }

    /** Empty for what stands for the program's inputs or outputs. */
    Optional<CallForm> formOf(SavedCall call) {
        return Optional.ofNullable(operations.get(call)).map(Operation::form);
    }

    /** The share of the program's work that these refusals keep off the backend, from 0 to 1. */
    double shareOf(Collection<Diagnostic> diagnostics) {
        Map<SavedCall, Double> lost = new LinkedHashMap<>();
        for (Diagnostic each : diagnostics) {
            Operation operation = operations.get(each.origin());
            if (operation != null) {
                // If only a transpose beside a layer's product is refused, the product itself stays.
                List<Operator> chain = each.refusal().chain();
                boolean isBeside = chain.size() > 1
                        && Work.isProduct(operation.operator())
                        && !Work.isProduct(chain.get(chain.size() - 1));
                lost.merge(each.origin(), isBeside ? Work.ofOnePass(operation.form()) : workOf(operation), Math::max);
            }
        }
        double sum = lost.values().stream().mapToDouble(Double::doubleValue).sum();
        return total == 0 ? 0 : Math.min(1, sum / total);
    }

    /** Where to cut the model so that these calls are no longer in it. */
    String cutAround(Set<SavedCall> calls) {
        if (cuts == null) {
            cuts = new Cuts(graph, this::workOf, total);
        }
        return cuts.around(calls);
    }

    private double workOf(Operation operation) {
        return work.computeIfAbsent(operation.form(), Work::of);
    }
}
