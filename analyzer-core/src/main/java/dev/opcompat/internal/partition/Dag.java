package dev.opcompat.internal.partition;

import java.util.BitSet;
import java.util.List;

/** All that a partitioner knows of a graph. Calls are numbered in execution order. */
final class Dag {
    private final int[][] inputs;
    private final int[][] users;
    private final BitSet tensors;
    private final BitSet getitems;
    private final List<List<Integer>> groups;

    /**
     * Takes the arrays and sets over.
     *
     * @param inputs for each call, the earlier calls that it reads
     * @param tensors the calls that give one tensor, rather than a tuple, a number or nothing
     * @param getitems the calls that pick from a tuple, which is their only input
     * @param groups in no order, the calls that a backend takes only together; each is ascending
     */
    Dag(int[][] inputs, BitSet tensors, BitSet getitems, List<List<Integer>> groups) {
        this.groups = groups;
        this.inputs = inputs;
        this.tensors = tensors;
        this.getitems = getitems;
        int[] counts = new int[inputs.length];
        for (int[] ofCall : inputs) {
            for (int input : ofCall) {
                counts[input]++;
            }
        }
        users = new int[inputs.length][];
        for (int call = inputs.length - 1; call >= 0; call--) {
            users[call] = new int[counts[call]];
        }
        for (int call = inputs.length - 1; call >= 0; call--) {
            for (int input : inputs[call]) {
                users[input][--counts[input]] = call;
            }
        }
    }

    int size() {
        return inputs.length;
    }

    int[] inputs(int call) {
        return inputs[call];
    }

    int[] users(int call) {
        return users[call];
    }

    List<List<Integer>> groups() {
        return groups;
    }

    boolean isTensor(int call) {
        return tensors.get(call);
    }

    boolean isGetitem(int call) {
        return getitems.get(call);
    }
}
