package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A main graph as the backend has it when it partitions. A reference to a value is a call's number, an {@link #input},
 * or {@link #CONSTANT}.
 *
 * @param flow the saved graph, which has the names and types of values
 * @param outputs the calls whose results leave the program
 */
record LoweredGraph(Dataflow flow, List<LoweredCall> calls, BitSet outputs, Dag dag) {
    /** A weight, or whatever the backend computes ahead of time. Engines hold these, so they cross no boundary. */
    static final int CONSTANT = Integer.MIN_VALUE;

    /** Turns the number of one of the program's inputs into a reference, and back. */
    static int input(int value) {
        return ~value;
    }

    /** Collects calls in execution order, and leaves out those that nothing needs. */
    static final class Builder {
        private final List<LoweredCall> calls = new ArrayList<>();
        private final BitSet needed = new BitSet();
        private final BitSet outputs = new BitSet();

        /** Gives the reference to its result. */
        int add(LoweredCall call) {
            calls.add(call);
            return calls.size() - 1;
        }

        LoweredCall call(int reference) {
            return calls.get(reference);
        }

        int size() {
            return calls.size();
        }

        /** Keeps a call even if nothing reads its result. */
        void keep(int call) {
            needed.set(call);
        }

        void output(int reference) {
            if (reference >= 0) {
                needed.set(reference);
                outputs.set(reference);
            }
        }

        LoweredGraph build(Dataflow flow) {
            for (int call = needed.length() - 1; call >= 0; call = needed.previousSetBit(call - 1)) {
                for (int input : calls.get(call).inputs()) {
                    if (input >= 0) {
                        needed.set(input);
                    }
                }
            }
            int[] numbers = new int[calls.size()];
            List<LoweredCall> kept = new ArrayList<>(needed.cardinality());
            BitSet keptOutputs = new BitSet();
            for (int call = needed.nextSetBit(0); call >= 0; call = needed.nextSetBit(call + 1)) {
                numbers[call] = kept.size();
                keptOutputs.set(kept.size(), outputs.get(call));
                int[] inputs = those(calls.get(call).inputs(), input -> input != CONSTANT);
                for (int i = 0; i < inputs.length; i++) {
                    inputs[i] = inputs[i] < 0 ? inputs[i] : numbers[inputs[i]];
                }
                kept.add(calls.get(call).withInputs(inputs));
            }
            return new LoweredGraph(flow, kept, keptOutputs, dagOf(kept));
        }
    }

    private static Dag dagOf(List<LoweredCall> calls) {
        int[][] inputs = new int[calls.size()][];
        BitSet tensors = new BitSet();
        BitSet getitems = new BitSet();
        for (int index = 0; index < inputs.length; index++) {
            LoweredCall call = calls.get(index);
            inputs[index] = those(call.inputs(), input -> input >= 0);
            tensors.set(index, call.tensor());
            getitems.set(index, call.operator().equals(Operator.GETITEM) && inputs[index].length == 1);
        }
        return new Dag(inputs, tensors, getitems);
    }

    private static int[] those(int[] references, IntPredicate wanted) {
        int[] found = new int[references.length];
        int count = 0;
        for (int reference : references) {
            if (wanted.test(reference)) {
                found[count++] = reference;
            }
        }
        return count == found.length ? found : Arrays.copyOf(found, count);
    }
}
