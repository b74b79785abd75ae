package dev.opcompat.internal.program;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Calls in execution order. The reader has checked that each value is defined before it is used.
 *
 * @param inputs one per placeholder: a {@link Argument.Value}, or the constant that export fixed
 * @param nodes the calls that the file stores, which leaves out most getitems; see {@link #calls()}
 * @param types by value name
 */
public record Graph(List<Argument> inputs, List<Node> nodes, List<Argument> outputs, Map<String, ValueType> types) {
    public Graph {
        inputs = List.copyOf(inputs);
        nodes = List.copyOf(nodes);
        outputs = List.copyOf(outputs);
        // Map.copyOf probes linearly, which is slow on names as alike as add_1, add_2, ...
        types = Collections.unmodifiableMap(new HashMap<>(types));
    }

    /** Null for an object, a tuple, and any value that the file does not describe. */
    public @Nullable ValueType type(String valueName) {
        return types.get(valueName);
    }

    /** Null unless the value is a tensor that the file describes. */
    public ValueType.@Nullable Tensor tensor(String valueName) {
        return types.get(valueName) instanceof ValueType.Tensor tensor ? tensor : null;
    }

    /** The calls as PyTorch has them after loading: each node, then its {@link Node#getitems()}. Built on each call. */
    public List<Node> calls() {
        List<Node> calls = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            calls.add(node);
            calls.addAll(node.getitems());
        }
        return calls;
    }

    /** This graph, then every graph nested in it at any depth, once per use. */
    public List<Graph> withNestedGraphs() {
        List<Graph> graphs = new ArrayList<>();
        graphs.add(this);
        for (Node node : nodes) {
            for (Argument.Subgraph nested : node.subgraphs()) {
                graphs.addAll(nested.graph().withNestedGraphs());
            }
        }
        return graphs;
    }
}
