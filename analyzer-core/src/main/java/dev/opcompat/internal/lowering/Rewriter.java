package dev.opcompat.internal.lowering;

import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.Operation.Standing;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.lowering.Expansion.Operand;
import dev.opcompat.internal.lowering.Expansion.Other;
import java.util.Arrays;
import java.util.List;

/** Puts an {@link Expansion} in the place of a call. The step that computes a result takes over that value's number. */
final class Rewriter {
    private static final int NONE = -1;
    private static final int[] NO_VALUES = {};

    private final OperationGraph.Builder graph;
    private final SharedSizes sizes;
    private final boolean keepsSideEffects;

    Rewriter(OperationGraph before, OperationGraph.Builder graph, boolean keepsSideEffects) {
        this.graph = graph;
        this.sizes = new SharedSizes(before, graph);
        this.keepsSideEffects = keepsSideEffects;
    }

    void add(Operation operation, Expansion expansion) {
        if (expansion instanceof Expansion.Renamed renamed) {
            graph.add(operation.with(renamed.form()));
        } else if (expansion instanceof Expansion.Steps steps) {
            addSteps(operation, steps);
        }
    }

    /** False if an earlier call has read the same size, which then stands for it. */
    boolean isFirstToRead(Operation operation) {
        return sizes.isFirstToRead(operation);
    }

    private void addSteps(Operation operation, Expansion.Steps expansion) {
        List<Expansion.Step> steps = expansion.steps();
        int last = steps.size() - 1;
        while (last >= 0 && !steps.get(last).joined()) {
            last--;
        }
        int[][] results = new int[steps.size()][];
        for (int index = 0; index < results.length; index++) {
            results[index] = new int[steps.get(index).form().results().size()];
            Arrays.fill(results[index], NONE);
        }
        int[] unplaced = handOver(operation, expansion, results, last);
        for (int index = 0; index < results.length; index++) {
            Expansion.Step step = steps.get(index);
            int[][] inputs = new int[step.inputs().size() + (index == last ? 1 : 0)][];
            for (int position = 0; position < step.inputs().size(); position++) {
                List<Operand> items = step.inputs().get(position);
                inputs[position] = new int[items.size()];
                for (int item = 0; item < items.size(); item++) {
                    inputs[position][item] = valueOf(items.get(item), operation, results);
                }
            }
            for (int at = 0; at < results[index].length; at++) {
                results[index][at] = results[index][at] == NONE ? graph.newValue() : results[index][at];
            }
            if (index == last) {
                inputs[inputs.length - 1] = unmentioned(operation, expansion);
            }
            int[] given = index == last ? concat(results[index], unplaced) : results[index];
            List<OperationGraph> bodies = index == last ? operation.bodies() : List.of();
            graph.add(new Operation(step.form(), inputs, given, bodies, operation.origin(), Standing.OPEN));
        }
        passOn(operation, expansion, results, last);
        if (last < 0 && operation.results().length == 0 && keepsSideEffects) {
            Arrays.stream(operation.operands()).forEach(graph::retain);
        }
    }

    /** Gives the results that no step is known to compute. The last is then taken to. */
    private static int[] handOver(Operation operation, Expansion.Steps expansion, int[][] results, int last) {
        int[] unplaced = new int[operation.results().length];
        int count = 0;
        for (int position = 0; position < unplaced.length; position++) {
            int value = operation.results()[position];
            Operand source = sourceOf(position, operation, expansion);
            if (value >= 0
                    && source instanceof Expansion.Result result
                    && results[result.step()][result.index()] == NONE) {
                results[result.step()][result.index()] = value;
            } else if (value >= 0 && source == Other.UNRECORDED && last >= 0) {
                unplaced[count++] = value;
            }
        }
        return Arrays.copyOf(unplaced, count);
    }

    /** Settles the results that are an argument, a constant, or the same as another result. */
    private void passOn(Operation operation, Expansion.Steps expansion, int[][] results, int last) {
        for (int position = 0; position < operation.results().length; position++) {
            int value = operation.results()[position];
            Operand source = sourceOf(position, operation, expansion);
            if (value < 0 || (source == Other.UNRECORDED && last >= 0)) {
                continue;
            }
            int[] operands = source == Other.UNRECORDED ? operation.operands() : NO_VALUES;
            int same = operands.length > 0
                    ? operands[0]
                    : source instanceof Other ? NONE : valueOf(source, operation, results);
            if (same == NONE) {
                graph.setConstant(value);
            } else if (same != value) {
                graph.replace(value, same);
            }
        }
    }

    private static Operand sourceOf(int position, Operation operation, Expansion.Steps expansion) {
        boolean isRecorded = position
                < Math.min(
                        expansion.returns().size(), operation.form().results().size());
        return isRecorded ? expansion.returns().get(position) : Other.UNRECORDED;
    }

    private int valueOf(Operand operand, Operation operation, int[][] results) {
        if (operand instanceof Expansion.Result result) {
            return results[result.step()][result.index()];
        } else if (operand instanceof Expansion.DynamicSize size) {
            return sizes.read(size.size(), operation);
        } else if (operand instanceof Expansion.Argument argument) {
            int[] items = argument.position() < operation.inputs().length
                    ? operation.inputs()[argument.position()]
                    : new int[0];
            return argument.item() < items.length ? items[argument.item()] : NONE;
        }
        return operand == Other.CONSTANT ? graph.newConstant() : NONE;
    }

    /**
     * The recorded call may have had a plain number, None or a shorter list where this one has a tensor or a symbolic
     * size. No step names such an operand, so the last is taken to read it: calling it unread would make dead code of
     * all that computes it.
     */
    private static int[] unmentioned(Operation operation, Expansion.Steps expansion) {
        int[] values = NO_VALUES;
        for (int position = 0; position < operation.inputs().length; position++) {
            int[] items = operation.inputs()[position];
            int[] others = new int[items.length];
            int count = 0;
            for (int item = 0; item < items.length; item++) {
                if (items[item] >= 0 && !expansion.accountsFor(position, item)) {
                    others[count++] = items[item];
                }
            }
            values = count == 0 ? values : concat(values, Arrays.copyOf(others, count));
        }
        return values;
    }

    private static int[] concat(int[] first, int[] second) {
        if (second.length == 0) {
            return first;
        }
        int[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
