package dev.opcompat.site.internal.charts;

import dev.opcompat.report.Excerpt.Input;
import dev.opcompat.report.Excerpt.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds room beside a column of nodes for the edges that skip a row. All such edges from one node share a lane. Short ones
 * get the lanes nearest to the column, so that few cross.
 */
final class Lanes {
    private final int[] lanes;
    private final List<BitSet> rowsInUse = new ArrayList<>();

    Lanes(List<Node> nodes) {
        lanes = new int[nodes.size()];
        int[] lastReader = new int[nodes.size()];
        for (int row = 0; row < nodes.size(); row++) {
            for (Input input : nodes.get(row).inputs()) {
                lastReader[input.node()] = row;
            }
        }
        IntStream.range(0, nodes.size())
                .filter(row -> lastReader[row] > row + 1)
                .boxed()
                .sorted(Comparator.comparingInt(row -> lastReader[row] - row))
                .forEachOrdered(row -> lanes[row] = claim(row, lastReader[row]));
    }

    private int claim(int from, int to) {
        int lane = 0;
        while (lane < rowsInUse.size() && !rowsInUse.get(lane).get(from, to).isEmpty()) {
            lane++;
        }
        if (lane == rowsInUse.size()) {
            rowsInUse.add(new BitSet());
        }
        rowsInUse.get(lane).set(from, to);
        return lane;
    }

    int count() {
        return rowsInUse.size();
    }

    /** Of the edges that leave a row; 0 is the nearest. */
    int of(int row) {
        return lanes[row];
    }
}
