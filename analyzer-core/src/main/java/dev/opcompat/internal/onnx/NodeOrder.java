package dev.opcompat.internal.onnx;

import dev.opcompat.internal.onnx.OnnxModel.Graph;
import dev.opcompat.internal.onnx.OnnxModel.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Sorts a graph's nodes. ONNX wants them in order, but runtimes sort them anyway, so many files are not. */
final class NodeOrder {
    private record Visit(int node, Iterator<String> reads) {}

    private NodeOrder() {}

    /** Each after those that it reads from, and otherwise as the file has them. A cycle is cut somewhere. */
    static List<Node> sorted(List<Node> nodes) {
        Map<String, Integer> producers = new HashMap<>();
        for (int at = 0; at < nodes.size(); at++) {
            for (String output : nodes.get(at).outputs()) {
                producers.put(output, at);
            }
        }
        producers.remove("");
        List<Node> sorted = new ArrayList<>(nodes.size());
        boolean[] seen = new boolean[nodes.size()];
        Deque<Visit> path = new ArrayDeque<>();
        for (int start = 0; start < nodes.size(); start++) {
            Integer next = start;
            do {
                if (next != null && !seen[next]) {
                    seen[next] = true;
                    path.push(new Visit(next, reads(nodes.get(next)).iterator()));
                }
                next = null;
                if (!path.isEmpty() && path.element().reads().hasNext()) {
                    next = producers.get(path.element().reads().next());
                } else if (!path.isEmpty()) {
                    sorted.add(nodes.get(path.pop().node()));
                }
            } while (!path.isEmpty());
        }
        return sorted;
    }

    /** A body may read any value of the graphs around it. */
    private static List<String> reads(Node node) {
        List<String> names = new ArrayList<>(node.inputs());
        for (Graph body : node.bodies()) {
            body.nodes().forEach(inner -> names.addAll(reads(inner)));
        }
        return names;
    }
}
