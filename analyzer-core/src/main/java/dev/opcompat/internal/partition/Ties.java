package dev.opcompat.internal.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * The fast partitioner tries to let only tensors out of an engine. So a supported call that gives a tuple or a symbolic
 * number is tied to its users, and to every call on a path between two tied calls. If one of them is unsupported, none
 * is tied, then or later.
 */
final class Ties {
    private final Dag dag;
    private final BitSet tieable;
    private final int[] leaders;

    // The group being grown. A mark holds the group's seed plus one, so that no array is cleared between groups.
    private final List<Integer> members = new ArrayList<>();
    private final int[] memberMark;
    private final int[] descendantMark;
    private final int[] ancestorMark;
    private final Queue<Integer> descendants = new PriorityQueue<>();
    private final Queue<Integer> ancestors = new PriorityQueue<>(Collections.reverseOrder());
    private int mark;
    private int first;
    private int last;

    private Ties(Dag dag, BitSet supported) {
        this.dag = dag;
        this.tieable = (BitSet) supported.clone();
        this.leaders = new int[dag.size()];
        this.memberMark = new int[dag.size()];
        this.descendantMark = new int[dag.size()];
        this.ancestorMark = new int[dag.size()];
        Arrays.setAll(leaders, call -> call);
        boolean allSupported = supported.cardinality() == dag.size();
        for (int seed = 0; seed < dag.size() && !allSupported; seed++) {
            if (!dag.isTensor(seed) && memberMark[seed] == 0 && tieable.get(seed)) {
                growFrom(seed);
                settle(seed);
            }
        }
    }

    /** For each call, a number that it shares with the calls it is tied to. */
    static int[] groupOfEachCall(Dag dag, BitSet supported) {
        return new Ties(dag, supported).leaders;
    }

    /** Paths are followed only between the first and the last member, so the cost is that of the group's span. */
    private void growFrom(int seed) {
        mark = seed + 1;
        first = seed;
        last = seed;
        members.clear();
        descendants.clear();
        ancestors.clear();
        join(seed);
        int followed = 0;
        while (true) {
            if (followed < members.size()) {
                follow(members.get(followed++));
            } else if (!descendants.isEmpty() && descendants.element() < last) {
                for (int user : dag.users(descendants.remove())) {
                    reach(user, descendantMark, descendants);
                }
            } else if (!ancestors.isEmpty() && ancestors.element() > first) {
                for (int input : dag.inputs(ancestors.remove())) {
                    reach(input, ancestorMark, ancestors);
                }
            } else {
                return;
            }
        }
    }

    private void follow(int member) {
        if (!dag.isTensor(member)) {
            for (int user : dag.users(member)) {
                join(user);
            }
        }
        for (int input : dag.inputs(member)) {
            if (!dag.isTensor(input)) {
                join(input);
            }
        }
        reach(member, descendantMark, descendants);
        reach(member, ancestorMark, ancestors);
    }

    private void reach(int call, int[] marks, Queue<Integer> frontier) {
        if (marks[call] != mark) {
            marks[call] = mark;
            frontier.add(call);
            if (descendantMark[call] == mark && ancestorMark[call] == mark) {
                join(call);
            }
        }
    }

    private void join(int call) {
        if (memberMark[call] != mark) {
            memberMark[call] = mark;
            members.add(call);
            first = Math.min(first, call);
            last = Math.max(last, call);
        }
    }

    private void settle(int seed) {
        boolean holds = true;
        for (int member : members) {
            holds &= tieable.get(member);
        }
        for (int member : members) {
            tieable.set(member, holds);
            leaders[member] = holds ? seed : member;
        }
    }
}
