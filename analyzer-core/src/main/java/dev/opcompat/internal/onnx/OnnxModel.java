package dev.opcompat.internal.onnx;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Location;
import dev.opcompat.report.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All of an {@code .onnx} file but the contents of its tensors.
 *
 * @param opsets the version of each domain that it imports; the standard one is {@link #STANDARD_DOMAIN}
 */
public record OnnxModel(
        long irVersion,
        Map<String, Long> opsets,
        String producer,
        String producerVersion,
        Graph graph,
        List<Function> functions) {

    /** Files mostly write it as the empty text. */
    public static final String STANDARD_DOMAIN = "ai.onnx";

    /** The main graph first, then the bodies of the functions, each followed by the graphs inside it. */
    public List<Graph> graphs() {
        List<Graph> graphs = new ArrayList<>();
        graph.addWithNested(graphs);
        functions.forEach(function -> function.body().addWithNested(graphs));
        return graphs;
    }

    /**
     * A graph, or the body of a branch, loop or function.
     *
     * @param declared the dtypes that the file states for inner values, which it need not do
     */
    public record Graph(
            List<Node> nodes,
            List<Tensor> initializers,
            List<Value> inputs,
            List<Value> outputs,
            Map<String, String> declared) {

        void addWithNested(List<Graph> graphs) {
            graphs.add(this);
            for (Node node : nodes) {
                node.bodies().forEach(body -> body.addWithNested(graphs));
            }
        }
    }

    /**
     * One call.
     *
     * @param overload tells apart local functions that have one name
     * @param inputs names of values; empty for an optional one that is left out
     */
    public record Node(
            String name,
            String domain,
            Operator operator,
            String overload,
            List<String> inputs,
            List<String> outputs,
            Map<String, Attribute> attributes,
            Location location) {

        List<Graph> bodies() {
            List<Graph> bodies = new ArrayList<>(0);
            for (Attribute attribute : attributes.values()) {
                if (attribute instanceof Bodies nested) {
                    bodies.addAll(nested.graphs());
                }
            }
            return bodies;
        }
    }

    /** An operator that the file itself defines, with the defaults of its attributes. */
    public record Function(
            Operator operator,
            String overload,
            Graph body,
            Map<String, Attribute> defaults,
            Map<String, Long> opsets) {}

    /**
     * An input or output of a graph.
     *
     * @param type such as {@code float32} or {@code seq(float32)}; empty if the file does not tell
     * @param dtype of its elements, through any sequence; empty if the file does not tell
     * @param shape null if not even its rank is stated
     */
    public record Value(
            String name,
            String type,
            String dtype,
            @Nullable List<Dimension> shape) {}

    /** As much of an attribute as dtypes, kernels and weights depend on. */
    public sealed interface Attribute {}

    /** A Long or a short String; null for anything else, such as a list. */
    public record Literal(@Nullable Object value) implements Attribute {}

    /** An attribute that is a type. */
    public record OfType(String dtype) implements Attribute {}

    /** Branches or loop bodies. */
    public record Bodies(List<Graph> graphs) implements Attribute {}

    /** In a function's body: whatever the caller gives for this attribute of the function. */
    public record Reference(String name) implements Attribute {}

    /**
     * A stored tensor. A sparse one counts the elements that are stored.
     *
     * @param external null if its contents are in the file itself
     */
    public record Tensor(
            String name,
            String dtype,
            long elements,
            long bytes,
            @Nullable External external) implements Attribute {}

    /**
     * Where a tensor lies in another file.
     *
     * @param location a path from the model's folder
     * @param end the length that the file must have at least
     */
    public record External(String location, long end) {}
}
