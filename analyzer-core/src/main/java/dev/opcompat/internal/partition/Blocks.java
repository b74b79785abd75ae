package dev.opcompat.internal.partition;

import dev.opcompat.report.Partition.Partitioner;
import java.util.BitSet;
import java.util.List;

/**
 * What a partitioner proposes. The minimum block size only picks among these, so one proposal answers for every size.
 *
 * @param partitioner the one that made them
 * @param inOrder in execution order; none is empty
 */
record Blocks(Partitioner partitioner, List<Block> inOrder) {

    /**
     * Calls that can run together.
     *
     * @param calls ascending
     * @param size what is held against the minimum; 0 for calls that cannot be an engine
     * @param rank orders the names of the global partitioner's engines
     */
    @SuppressWarnings("ArrayRecordComponent") // lists of boxes are slow on a large graph
    record Block(int[] calls, int size, int rank) {
        boolean isEngine(int minBlockSize) {
            return size >= minBlockSize;
        }
    }

    /** Where the fast partitioner finds no order, Torch-TensorRT tries again with the global one. */
    static Blocks propose(Dag dag, BitSet supported, Partitioner partitioner) {
        List<Block> fast = partitioner == Partitioner.FAST ? FastPartitioner.propose(dag, supported) : null;
        List<Block> blocks = fast == null ? GlobalPartitioner.propose(dag, supported) : fast;
        return new Blocks(fast == null ? Partitioner.GLOBAL : Partitioner.FAST, blocks);
    }

    /** The calls that have each key, ascending. Keys count from 0. */
    static int[][] callsByKey(int[] keyOf, int keys) {
        int[] counts = new int[keys];
        for (int key : keyOf) {
            counts[key]++;
        }
        int[][] calls = new int[keys][];
        for (int key = 0; key < keys; key++) {
            calls[key] = new int[counts[key]];
        }
        for (int call = keyOf.length - 1; call >= 0; call--) {
            calls[keyOf[call]][--counts[keyOf[call]]] = call;
        }
        return calls;
    }

    List<Block> engines(int minBlockSize) {
        return inOrder.stream().filter(block -> block.isEngine(minBlockSize)).toList();
    }

    int callsInEngines(int minBlockSize) {
        return engines(minBlockSize).stream()
                .mapToInt(block -> block.calls().length)
                .sum();
    }
}
