package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Diagnostic;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What findings ask about the program as it was saved: a call's arguments, its work, and where it stands. */
final class SavedProgram {
    /** A part with less of the work is cheap enough to move into the app. */
    private static final double MINOR = 0.05;

    private final OperationGraph graph;
    private final IdentityHashMap<SavedCall, Operation> operations = new IdentityHashMap<>();
    private final IdentityHashMap<CallForm, Double> work = new IdentityHashMap<>();
    private double total;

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
        BitSet after = new BitSet();
        BitSet before = new BitSet();
        BitSet varying = new BitSet();
        IntStream.range(0, graph.inputs().size())
                .filter(input -> !graph.inputs().get(input).isWeight())
                .forEach(varying::set);
        double workAfter = 0;
        double workBefore = 0;
        boolean isConstant = true;
        int found = 0;
        for (Operation operation : graph.operations()) {
            int[] operands = operation.operands();
            boolean isCut = calls.contains(operation.origin());
            boolean follows = anyIn(operands, after);
            boolean varies =
                    anyIn(operands, varying) || operation.form().semantics().impure();
            mark(operation.results(), varies, varying);
            workAfter += follows ? workOf(operation) : 0;
            mark(operation.results(), isCut || follows, after);
            if (isCut) {
                isConstant &= !varies;
                found++;
            }
        }
        for (int index = graph.operations().size() - 1; index >= 0; index--) {
            Operation operation = graph.operations().get(index);
            boolean feeds = anyIn(operation.results(), before);
            workBefore += feeds ? workOf(operation) : 0;
            mark(operation.operands(), feeds || calls.contains(operation.origin()), before);
        }
        if (found < calls.size()) {
            return "It is inside a branch or a loop. Export the parts as programs of their own, and let the app compute this call and choose between them.";
        } else if (isConstant) {
            return "It does not depend on the model's inputs. Compute it once in __init__, and keep the result with register_buffer.";
        } else if (workAfter <= MINOR * total && workAfter <= workBefore) {
            return "Little work comes after it. End the model before this call, and compute the rest in the app.";
        } else if (workBefore <= MINOR * total) {
            return "Little work comes before it. Compute it in the app, and pass its result to the model as an input.";
        }
        return "Cut the model at this call: export the parts before and after it, and compute it in the app between them.";
    }

    private double workOf(Operation operation) {
        return work.computeIfAbsent(operation.form(), Work::of);
    }

    private static boolean anyIn(int[] values, BitSet set) {
        for (int value : values) {
            if (value >= 0 && set.get(value)) {
                return true;
            }
        }
        return false;
    }

    private static void mark(int[] values, boolean isSo, BitSet in) {
        for (int value : values) {
            if (isSo && value >= 0) {
                in.set(value);
            }
        }
    }
}
