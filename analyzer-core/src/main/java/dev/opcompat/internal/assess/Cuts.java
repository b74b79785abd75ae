package dev.opcompat.internal.assess;

import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Advises where to cut a model so that some calls are no longer in it. Calls are known by their position. */
final class Cuts {
    /** A part with less of the work is cheap enough to move into the app. */
    private static final double MINOR = 0.05;

    private final Map<SavedCall, Integer> positions = new IdentityHashMap<>();
    private final double[] work;
    private final double minorWork;
    private final BitSet dependsOnInputs = new BitSet();
    private final int[][] feeders;
    private final int[][] readers;

    Cuts(OperationGraph graph, ToDoubleFunction<Operation> workOf, double totalWork) {
        List<Operation> operations = graph.operations();
        this.work = operations.stream().mapToDouble(workOf).toArray();
        this.minorWork = MINOR * totalWork;
        this.feeders = new int[operations.size()][];
        int[] producers = new int[graph.valueCount()];
        Arrays.fill(producers, -1);
        BitSet varying = new BitSet();
        IntStream.range(0, graph.inputs().size())
                .filter(input -> !graph.inputs().get(input).isWeight())
                .forEach(varying::set);
        for (int position = 0; position < operations.size(); position++) {
            Operation operation = operations.get(position);
            int[] operands = operation.operands();
            boolean varies = operation.form().semantics().impure();
            for (int item = 0; item < operands.length; item++) {
                varies |= varying.get(operands[item]);
                operands[item] = producers[operands[item]];
            }
            positions.put(operation.origin(), position);
            feeders[position] = operands;
            dependsOnInputs.set(position, varies);
            for (int result : operation.results()) {
                if (result >= 0) {
                    producers[result] = position;
                    varying.set(result, varies);
                }
            }
        }
        this.readers = reversed(feeders);
    }

    String around(Set<SavedCall> calls) {
        if (!positions.keySet().containsAll(calls)) {
            return "It is inside a branch or a loop. Export the parts as programs of their own, and let the app compute this call and choose between them.";
        }
        List<Integer> cut = calls.stream().map(positions::get).toList();
        if (cut.stream().noneMatch(dependsOnInputs::get)) {
            return "It does not depend on the model's inputs. Compute it once in __init__, and keep the result with register_buffer.";
        }
        double after = workReached(cut, readers);
        double before = workReached(cut, feeders);
        if (after <= minorWork && after <= before) {
            return "Little work comes after it. End the model before this call, and compute the rest in the app.";
        } else if (before <= minorWork) {
            return "Little work comes before it. Compute it in the app, and pass its result to the model as an input.";
        }
        return "Cut the model at this call: export the parts before and after it, and compute it in the app between them.";
    }

    /** It stops adding once the work is no longer minor, or every finding would walk the whole graph. */
    private double workReached(List<Integer> from, int[][] neighbours) {
        BitSet seen = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(from);
        double sum = 0;
        while (!open.isEmpty() && sum <= minorWork) {
            for (int next : neighbours[open.remove()]) {
                if (next >= 0 && !seen.get(next)) {
                    seen.set(next);
                    sum += work[next];
                    open.add(next);
                }
            }
        }
        return sum;
    }

    private static int[][] reversed(int[][] edges) {
        int[] counts = new int[edges.length];
        for (int[] targets : edges) {
            for (int target : targets) {
                if (target >= 0) {
                    counts[target]++;
                }
            }
        }
        int[][] reversed = new int[edges.length][];
        Arrays.setAll(reversed, target -> new int[counts[target]]);
        for (int source = 0; source < edges.length; source++) {
            for (int target : edges[source]) {
                if (target >= 0) {
                    reversed[target][--counts[target]] = source;
                }
            }
        }
        return reversed;
    }
}
