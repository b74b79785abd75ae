package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.report.Occurrence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A program as a reader gives it to the stages.
 *
 * @param dialect decides the stage at which it enters a profile
 * @param asSaved with its in-place calls as they are
 * @param functional the same, but that each change gives a new value, and a changed input's last one is an output
 * @param writers by input, the calls that change it
 * @param literalInputs the names of its arguments that are Python constants
 * @param literalOutputs the Python constants that it returns
 */
public record ModelGraph(
        Dialect dialect,
        OperationGraph asSaved,
        OperationGraph functional,
        Map<Integer, List<SavedCall>> writers,
        List<String> literalInputs,
        List<Argument> literalOutputs,
        FileNeeds needs) {

    /** Of a file that is lowered already, and so has no in-place calls and no Python constants. */
    public ModelGraph(Dialect dialect, OperationGraph calls, FileNeeds needs) {
        this(dialect, calls, calls, Map.of(), List.of(), List.of(), needs);
    }

    /** With the same change to both its graphs, which are one object if it has neither in-place calls nor bodies. */
    @SuppressWarnings("ReferenceEquality")
    public ModelGraph mapped(UnaryOperator<OperationGraph> change) {
        OperationGraph changed = change.apply(asSaved);
        return new ModelGraph(
                dialect,
                changed,
                functional == asSaved ? changed : change.apply(functional),
                writers,
                literalInputs,
                literalOutputs,
                needs);
    }

    /** Where it calls an operator, nested graphs included. */
    public List<Occurrence> callsOf(Operator operator) {
        List<SavedCall> calls = new ArrayList<>();
        asSaved.forEachOperation(operation -> {
            if (operation.operator().equals(operator)) {
                calls.add(operation.origin());
            }
        });
        return Occurrences.of(calls);
    }
}
