package dev.opcompat.internal.partition;

import dev.opcompat.internal.partition.Blocks.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Torch-TensorRT's global partitioner, in linear time.
 *
 * <p>The original walks the graph backwards and merges each supported call into the oldest block with which it forms no
 * cycle. A new block therefore starts only at a call that reaches the newest one through an unsupported call, so the
 * blocks form a chain. The oldest block that a call can join is then the one its users reach first, or the one before
 * that if an unsupported call lies between: each call runs as late as it can, and no cycle needs searching for.
 */
final class GlobalPartitioner {
    private GlobalPartitioner() {}

    static List<Block> propose(Dag dag, BitSet supported) {
        // Turns count from the end. Odd ones are the supported calls'.
        int[] turnOf = new int[dag.size()];
        int[] joined = new int[dag.size() + 2];
        int[] ranks = new int[dag.size() + 2];
        int turns = 0;
        for (int call = dag.size() - 1; call >= 0; call--) {
            int turn = 0;
            for (int user : dag.users(call)) {
                turn = Math.max(turn, turnOf[user]);
            }
            turn += (turn % 2 == 1) == supported.get(call) ? 0 : 1;
            turnOf[call] = turn;
            turns = Math.max(turns, turn + 1);
            // The original numbers its blocks in the order in which they got their second call.
            ranks[turn] = ++joined[turn] <= 2 ? -call : ranks[turn];
        }
        for (int call = 0; call < dag.size(); call++) {
            if (dag.isGetitem(call)) {
                turnOf[call] = turnOf[dag.inputs(call)[0]];
            }
        }
        int[][] calls = Blocks.callsByKey(turnOf, turns);
        List<Block> blocks = new ArrayList<>();
        for (int turn = turns - 1; turn >= 0; turn--) {
            if (calls[turn].length > 0) {
                blocks.add(new Block(calls[turn], turn % 2 == 1 ? computing(dag, calls[turn]) : 0, ranks[turn]));
            }
        }
        return blocks;
    }

    private static int computing(Dag dag, int[] calls) {
        int count = 0;
        for (int call : calls) {
            count += dag.isGetitem(call) ? 0 : 1;
        }
        return count;
    }
}
