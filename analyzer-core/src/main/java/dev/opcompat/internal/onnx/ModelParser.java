package dev.opcompat.internal.onnx;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.opcompat.Operator;
import dev.opcompat.internal.io.Limits;
import dev.opcompat.internal.onnx.OnnxModel.Attribute;
import dev.opcompat.internal.onnx.OnnxModel.Function;
import dev.opcompat.internal.onnx.OnnxModel.Graph;
import dev.opcompat.internal.onnx.OnnxModel.Node;
import dev.opcompat.internal.onnx.OnnxModel.Tensor;
import dev.opcompat.internal.onnx.OnnxModel.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Parses a model's graphs, nodes and functions. The numbers are those of the fields in ONNX's {@code onnx.proto}. */
final class ModelParser {
    private static final int LONGEST_SETTING = 200;
    private static final long INT_ATTRIBUTE = 2;
    private static final Attribute OTHER = new OnnxModel.Literal(null);

    private final Wire wire;
    private final ValueParser values;
    private final Origins origins = new Origins();
    private final Map<List<String>, Operator> operators = new HashMap<>();
    private int nodeCount;

    ModelParser(Wire wire) {
        this.wire = wire;
        this.values = new ValueParser(wire);
    }

    OnnxModel model() throws IOException {
        long irVersion = 0;
        String producer = "";
        String producerVersion = "";
        Graph graph = null;
        Map<String, Long> opsets = new TreeMap<>();
        List<Function> functions = new ArrayList<>();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> irVersion = wire.number();
                case 2 -> producer = wire.text();
                case 3 -> producerVersion = wire.text();
                case 7 -> graph = graph();
                case 8 -> addOpset(opsets);
                case 25 -> functions.add(function());
                default -> {}
            }
        }
        // The opsets are written after the graph, so a file that is cut off between two fields lacks them.
        if (graph == null || opsets.isEmpty() || irVersion <= 0) {
            throw new InvalidProtocolBufferException("A model needs an IR version, a graph and an opset");
        }
        return new OnnxModel(irVersion, opsets, producer, producerVersion, graph, functions);
    }

    private void addOpset(Map<String, Long> opsets) throws IOException {
        String domain = "";
        long version = 0;
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> domain = wire.text();
                case 2 -> version = wire.number();
                default -> {}
            }
        }
        wire.leave(outer);
        opsets.put(named(domain), version);
    }

    private Graph graph() throws IOException {
        Graph graph = emptyGraph();
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> graph.nodes().add(node());
                case 5 -> graph.initializers().add(values.tensor());
                case 11 -> graph.inputs().add(values.value());
                case 12 -> graph.outputs().add(declared(values.value(), graph));
                case 13 -> declared(values.value(), graph);
                case 15 -> graph.initializers().add(values.sparseTensor());
                default -> {}
            }
        }
        wire.leave(outer);
        return graph;
    }

    private Function function() throws IOException {
        String name = "";
        String domain = "";
        String overload = "";
        Graph body = emptyGraph();
        Map<String, Attribute> defaults = new HashMap<>();
        Map<String, Long> opsets = new HashMap<>();
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> name = wire.text();
                case 4 -> body.inputs().add(new Value(wire.text(), "", "", null));
                case 5 -> body.outputs().add(new Value(wire.text(), "", "", null));
                case 7 -> body.nodes().add(node());
                case 9 -> addOpset(opsets);
                case 10 -> domain = wire.text();
                case 11 -> addAttribute(defaults);
                case 13 -> overload = wire.text();
                default -> {}
            }
        }
        wire.leave(outer);
        return new Function(operator(named(domain), name), overload, body, defaults, opsets);
    }

    private Node node() throws IOException {
        Limits.require(++nodeCount, Limits.ONNX_NODES, "nodes");
        String name = "";
        String type = "";
        String domain = "";
        String overload = "";
        List<String> inputs = new ArrayList<>();
        List<String> outputs = new ArrayList<>();
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        Map<String, String> metadata = new HashMap<>();
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> inputs.add(wire.text());
                case 2 -> outputs.add(wire.text());
                case 3 -> name = wire.text();
                case 4 -> type = wire.text();
                case 5 -> addAttribute(attributes);
                case 7 -> domain = wire.text();
                case 8 -> overload = wire.text();
                case 9 -> values.addEntry(metadata, Origins.KEYS);
                default -> {}
            }
        }
        wire.leave(outer);
        return new Node(
                name.isEmpty() && !outputs.isEmpty() ? outputs.get(0) : name,
                named(domain),
                operator(named(domain), type),
                overload,
                List.copyOf(inputs),
                List.copyOf(outputs),
                attributes.isEmpty() ? Map.of() : attributes,
                origins.of(name, metadata));
    }

    private void addAttribute(Map<String, Attribute> attributes) throws IOException {
        String name = "";
        Attribute attribute = null;
        boolean isInt = false;
        List<Graph> graphs = new ArrayList<>();
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> name = wire.text();
                case 3 -> attribute = new OnnxModel.Literal(wire.number());
                case 4 -> attribute = new OnnxModel.Literal(wire.textUpTo(LONGEST_SETTING));
                case 5 -> attribute = values.tensor();
                case 6, 11 -> graphs.add(graph());
                case 14 -> attribute = new OnnxModel.OfType(values.type("").dtype());
                case 20 -> isInt = wire.number() == INT_ATTRIBUTE;
                case 21 -> attribute = new OnnxModel.Reference(wire.text());
                case 22 -> attribute = values.sparseTensor();
                default -> {}
            }
        }
        wire.leave(outer);
        // Some writers leave out a number that is 0.
        Attribute plain = attribute != null ? attribute : isInt ? new OnnxModel.Literal(0L) : OTHER;
        attributes.put(name, graphs.isEmpty() ? plain : new OnnxModel.Bodies(graphs));
    }

    /** {@code onnx.Conv}, or with a domain {@code onnx.com.microsoft.Attention}. Both parts may be any text in a file. */
    private Operator operator(String domain, String type) {
        return operators.computeIfAbsent(List.of(domain, type), unused -> {
            StringBuilder name = new StringBuilder("onnx");
            for (String part : domain.equals(OnnxModel.STANDARD_DOMAIN) ? new String[0] : domain.split("\\.", -1)) {
                name.append('.').append(word(part));
            }
            return Operator.parse(name + "." + word(type));
        });
    }

    private static String word(String text) {
        return text.isEmpty() ? "_" : text.replaceAll("\\W", "_");
    }

    private static String named(String domain) {
        return domain.isEmpty() ? OnnxModel.STANDARD_DOMAIN : domain;
    }

    private static Value declared(Value value, Graph graph) {
        if (!value.dtype().isEmpty()) {
            graph.declared().put(value.name(), value.dtype());
        }
        return value;
    }

    private static Graph emptyGraph() {
        return new Graph(
                new ArrayList<Node>(), new ArrayList<Tensor>(), new ArrayList<>(), new ArrayList<>(), new HashMap<>());
    }
}
