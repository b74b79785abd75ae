package dev.opcompat.internal.partition;

import dev.opcompat.internal.partition.Blocks.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Torch-TensorRT's default partitioner. The two sides take turns, and in its turn a side runs every call of its own
 * that is ready. So each call runs as early as it can. A group of {@link Ties} runs as one call.
 */
final class FastPartitioner {
    private final Dag dag;
    private final BitSet supported;
    private final int[] groupOf;
    private final int[][] groups;
    private final int[] waitingFor;
    private final Deque<Integer> readyForEngine = new ArrayDeque<>();
    private final Deque<Integer> readyForFallback = new ArrayDeque<>();

    private FastPartitioner(Dag dag, BitSet supported) {
        this.dag = dag;
        this.supported = supported;
        this.groupOf = Ties.groupOfEachCall(dag, supported);
        this.groups = Blocks.callsByKey(groupOf, dag.size());
        this.waitingFor = new int[dag.size()];
    }

    /** Null if tied groups wait for each other. */
    static @Nullable List<Block> propose(Dag dag, BitSet supported) {
        return new FastPartitioner(dag, supported).takeTurns();
    }

    private @Nullable List<Block> takeTurns() {
        findReady();
        boolean fallbackStarts = !readyForFallback.isEmpty();
        int[] turnOf = new int[dag.size()];
        int turns = 0;
        int placed = 0;
        for (; !readyForEngine.isEmpty() || !readyForFallback.isEmpty(); turns++) {
            Deque<Integer> ready = isEngines(turns, fallbackStarts) ? readyForEngine : readyForFallback;
            while (!ready.isEmpty()) {
                for (int call : groups[ready.pop()]) {
                    turnOf[call] = turns;
                    placed++;
                    releaseUsers(call);
                }
            }
        }
        if (placed < dag.size()) {
            return null;
        }
        List<Block> blocks = new ArrayList<>();
        for (int[] calls : Blocks.callsByKey(turnOf, turns)) {
            blocks.add(new Block(calls, isEngines(blocks.size(), fallbackStarts) ? calls.length : 0, blocks.size()));
        }
        return blocks;
    }

    private static boolean isEngines(int turn, boolean fallbackStarts) {
        return (turn % 2 == 1) == fallbackStarts;
    }

    private void findReady() {
        for (int call = 0; call < dag.size(); call++) {
            for (int input : dag.inputs(call)) {
                waitingFor[groupOf[call]] += groupOf[input] == groupOf[call] ? 0 : 1;
            }
        }
        for (int group = 0; group < dag.size(); group++) {
            if (groups[group].length > 0 && waitingFor[group] == 0) {
                release(group);
            }
        }
    }

    private void releaseUsers(int call) {
        for (int user : dag.users(call)) {
            if (groupOf[user] != groupOf[call] && --waitingFor[groupOf[user]] == 0) {
                release(groupOf[user]);
            }
        }
    }

    private void release(int group) {
        (supported.get(groups[group][0]) ? readyForEngine : readyForFallback).push(group);
    }
}
