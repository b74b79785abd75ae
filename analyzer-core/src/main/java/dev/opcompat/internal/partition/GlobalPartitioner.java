package dev.opcompat.internal.partition;

import dev.opcompat.internal.partition.Blocks.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The partitioner of PyTorch's FX, in linear time: Torch-TensorRT's global one, and with groups ExecuTorch's.
 *
 * <p>The original walks the graph backwards and merges each supported call into the oldest block with which it forms no
 * cycle. A new block therefore starts only at a call that reaches the newest one through an unsupported call, so the
 * blocks form a chain. The oldest block that a call can join is then the one its users reach first, or the one before
 * that if an unsupported call lies between: each call runs as late as it can, and no cycle needs searching for.
 */
final class GlobalPartitioner {
    private GlobalPartitioner() {}

    static List<Block> propose(Dag dag, BitSet supported) {
        int[] leaderOf = IntStream.range(0, dag.size()).toArray();
        for (List<Integer> group : dag.groups()) {
            if (group.stream().allMatch(supported::get)) {
                group.forEach(call -> leaderOf[call] = group.get(0));
            }
        }
        int[] turnOf = turnsOf(dag, supported, leaderOf);
        int[] joined = new int[dag.size() + 2];
        int[] ranks = new int[dag.size() + 2];
        int turns = 0;
        for (int call = dag.size() - 1; call >= 0; call--) {
            int turn = turnOf[call];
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

    /** Turns count from the end, and odd ones are the supported calls'. Calls with one leader get one turn. */
    private static int[] turnsOf(Dag dag, BitSet supported, int[] leaderOf) {
        int[][] members = Blocks.callsByKey(leaderOf, dag.size());
        int[] waitingUsers = new int[dag.size()];
        for (int call = 0; call < dag.size(); call++) {
            for (int input : dag.inputs(call)) {
                waitingUsers[leaderOf[input]] += leaderOf[input] == leaderOf[call] ? 0 : 1;
            }
        }
        Deque<Integer> ready = new ArrayDeque<>();
        IntStream.range(0, dag.size())
                .filter(call -> leaderOf[call] == call && waitingUsers[call] == 0)
                .forEach(ready::push);
        int[] turnOf = new int[dag.size()];
        int[] furthest = new int[dag.size()];
        int placed = 0;
        while (!ready.isEmpty()) {
            int leader = ready.pop();
            place(members[leader], supported.get(leader), dag, turnOf, furthest);
            for (int call : members[leader]) {
                placed++;
                for (int input : dag.inputs(call)) {
                    if (leaderOf[input] != leader && --waitingUsers[leaderOf[input]] == 0) {
                        ready.push(leaderOf[input]);
                    }
                }
            }
        }
        // A group that needs its own result by way of another call cannot stay together.
        return placed == dag.size()
                ? turnOf
                : turnsOf(dag, supported, IntStream.range(0, dag.size()).toArray());
    }

    /**
     * The original tries a group once, when its walk meets the group's last call. A user that stands before that call is
     * then in no block yet, and bars the way to the block that it leads to.
     *
     * @param furthest for each placed call, the last call of its block that it leads to
     */
    private static void place(int[] group, boolean isSupported, Dag dag, int[] turnOf, int[] furthest) {
        int last = group[group.length - 1];
        int turn = 0;
        for (int call : group) {
            for (int user : dag.users(call)) {
                boolean bars = user < last && furthest[user] > last && turnOf[user] % 2 == 1;
                turn = Math.max(turn, turnOf[user] + (bars ? 1 : 0));
            }
        }
        turn += (turn % 2 == 1) == isSupported ? 0 : 1;
        for (int call : group) {
            for (int user : dag.users(call)) {
                last = turnOf[user] == turn ? Math.max(last, furthest[user]) : last;
            }
        }
        for (int call : group) {
            turnOf[call] = turn;
            furthest[call] = last;
        }
    }

    private static int computing(Dag dag, int[] calls) {
        int count = 0;
        for (int call : calls) {
            count += dag.isGetitem(call) ? 0 : 1;
        }
        return count;
    }
}
