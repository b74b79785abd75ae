package dev.opcompat.internal.onnx;

import dev.opcompat.internal.io.Limits;
import dev.opcompat.internal.onnx.OnnxModel.Attribute;
import dev.opcompat.internal.onnx.OnnxModel.Function;
import dev.opcompat.internal.onnx.OnnxModel.Graph;
import dev.opcompat.internal.onnx.OnnxModel.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries dtypes from a model's inputs and weights through its nodes, as a runtime does: into bodies, and into a local
 * function at each of its calls. A sequence or an optional stands for its items.
 */
public final class TypeInference {
    /** A dtype that is not known, and that no node has been marked for reading yet. */
    private static final String UNTOLD = "?";

    /**
     * The values that a graph sees.
     *
     * @param caller inside a function: the attributes of the call; otherwise empty
     */
    private record Scope(
            Map<String, String> dtypes,
            @Nullable Scope outer,
            Map<String, Long> opsets,
            Map<String, Attribute> caller) {
        String dtypeOf(String name) {
            String dtype = dtypes.get(name);
            return dtype != null ? dtype : outer == null ? UNTOLD : outer.dtypeOf(name);
        }
    }

    private final Map<List<Object>, Function> functions = new HashMap<>();
    private final Consumer<TypedNode> listener;
    private int nodeCount;
    private int depth;

    private TypeInference(OnnxModel model, Consumer<TypedNode> listener) {
        this.listener = listener;
        model.functions().forEach(each -> functions.put(List.of(each.operator(), each.overload()), each));
    }

    /**
     * Passes on every node but the calls of local functions, whose bodies stand for them.
     *
     * @throws dev.opcompat.OpcompatException if functions call each other too deeply or too often
     */
    public static void run(OnnxModel model, Consumer<TypedNode> listener) {
        Scope scope = new Scope(new HashMap<>(), null, model.opsets(), Map.of());
        new TypeInference(model, listener).walk(model.graph(), List.of(), scope);
    }

    /** Gives the dtypes of its outputs. An input whose type is left open gets that of the argument in its place. */
    private List<String> walk(Graph graph, List<String> arguments, Scope scope) {
        Limits.require(++depth, Limits.ONNX_DEPTH, "levels of nesting");
        for (int at = 0; at < graph.inputs().size(); at++) {
            OnnxModel.Value input = graph.inputs().get(at);
            String given = at < arguments.size() ? arguments.get(at) : UNTOLD;
            scope.dtypes().put(input.name(), input.dtype().isEmpty() ? given : input.dtype());
        }
        graph.initializers().forEach(tensor -> scope.dtypes().put(tensor.name(), tensor.dtype()));
        for (Node node : NodeOrder.sorted(graph.nodes())) {
            Limits.require(++nodeCount, Limits.ONNX_NODES, "nodes, with a function's counted at each call");
            Function function = functions.get(List.of(node.operator(), node.overload()));
            List<String> outputs = function == null ? infer(node, graph, scope) : call(function, node, scope);
            for (int at = 0; at < node.outputs().size(); at++) {
                scope.dtypes().put(node.outputs().get(at), at < outputs.size() ? outputs.get(at) : UNTOLD);
            }
        }
        depth--;
        return graph.outputs().stream()
                .map(output -> scope.dtypeOf(output.name()))
                .toList();
    }

    private List<String> call(Function function, Node node, Scope scope) {
        Map<String, Attribute> attributes = new HashMap<>(function.defaults());
        attributes.putAll(attributesOf(node, scope));
        Map<String, Long> opsets = new HashMap<>(function.opsets());
        opsets.putAll(scope.opsets());
        List<String> arguments = new ArrayList<>(argumentsOf(node, scope));
        while (arguments.size() < function.body().inputs().size()) {
            arguments.add("");
        }
        return walk(function.body(), arguments, new Scope(new HashMap<>(), null, opsets, attributes));
    }

    private List<String> infer(Node node, Graph graph, Scope scope) {
        // A runtime takes its newest version of a domain that the model does not import.
        long opset = scope.opsets().getOrDefault(node.domain(), (long) Integer.MAX_VALUE);
        Signature signature = Signature.of(node.operator(), opset);
        List<String> arguments = argumentsOf(node, scope);
        Map<String, Attribute> attributes = attributesOf(node, scope);
        List<String> ofBodies = List.of();
        for (Attribute attribute : attributes.values()) {
            for (Graph body : attribute instanceof OnnxModel.Bodies bodies ? bodies.graphs() : List.<Graph>of()) {
                ofBodies = walk(body, arguments, new Scope(new HashMap<>(), scope, scope.opsets(), scope.caller()));
            }
        }
        Map<String, Object> inputs = byName(node, arguments, signature);
        OutputTypes types = new OutputTypes(inputs, attributes, ofBodies);
        boolean lacksAny = arguments.contains(UNTOLD) || inputs.containsValue("");
        List<String> outputs = new ArrayList<>();
        String conflict = "";
        for (String name : node.outputs()) {
            String inferred = signature == null ? "" : known(types.of(signature, outputs.size()));
            String declared = graph.declared().getOrDefault(name, "");
            // Only ONNX's own operators have inference rules that are tested well enough to overrule the file.
            if (node.domain().equals(OnnxModel.STANDARD_DOMAIN)
                    && !inferred.isEmpty()
                    && !declared.isEmpty()
                    && !inferred.equals(declared)) {
                conflict = name + " as " + declared + ", and it is " + inferred;
            }
            String dtype = declared.isEmpty() ? inferred : declared;
            outputs.add(dtype.isEmpty() && (signature == null || !lacksAny) ? UNTOLD : dtype);
        }
        List<String> told = outputs.stream().map(TypeInference::known).toList();
        listener.accept(
                new TypedNode(node, opset, inputs, settingsIn(attributes), told, arguments.contains(UNTOLD), conflict));
        return outputs;
    }

    private static List<String> argumentsOf(Node node, Scope scope) {
        List<String> dtypes = new ArrayList<>(node.inputs().size());
        for (String name : node.inputs()) {
            dtypes.add(name.isEmpty() ? "" : scope.dtypeOf(name));
        }
        return dtypes;
    }

    /** Inputs that no schema names are {@code input0}, {@code input1} and so on. */
    private static Map<String, Object> byName(Node node, List<String> arguments, @Nullable Signature signature) {
        List<String> names = signature == null ? List.of() : signature.inputs();
        int variadic = signature != null && signature.variadic() ? names.size() - 1 : -1;
        Map<String, Object> inputs = new LinkedHashMap<>();
        for (int at = 0; at < arguments.size(); at++) {
            if (at == variadic) {
                inputs.put(
                        names.get(at),
                        arguments.stream().skip(at).map(TypeInference::known).toList());
                break;
            } else if (!node.inputs().get(at).isEmpty()) {
                inputs.put(at < names.size() ? names.get(at) : "input" + at, known(arguments.get(at)));
            }
        }
        return inputs;
    }

    private static Map<String, Attribute> attributesOf(Node node, Scope scope) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        node.attributes().forEach((name, written) -> {
            Attribute meant = written instanceof OnnxModel.Reference reference
                    ? scope.caller().get(reference.name())
                    : written;
            if (meant != null) {
                attributes.put(name, meant);
            }
        });
        return attributes;
    }

    private static Map<String, Object> settingsIn(Map<String, Attribute> attributes) {
        Map<String, Object> settings = new LinkedHashMap<>();
        attributes.forEach((name, attribute) -> {
            if (attribute instanceof OnnxModel.Literal literal && literal.value() != null) {
                settings.put(name, literal.value());
            }
        });
        return settings;
    }

    private static String known(String dtype) {
        return dtype.equals(UNTOLD) ? "" : dtype;
    }
}
