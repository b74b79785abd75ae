package dev.opcompat.internal.facts;

import dev.opcompat.Operator;
import dev.opcompat.internal.onnx.ExternalData;
import dev.opcompat.internal.onnx.OnnxModel;
import dev.opcompat.internal.onnx.OnnxModel.Graph;
import dev.opcompat.internal.onnx.OnnxModel.Node;
import dev.opcompat.internal.onnx.OnnxModel.Tensor;
import dev.opcompat.internal.onnx.OnnxModel.Value;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.GraphCounts;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Provenance;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.report.Weights;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Describes an {@code .onnx} in the terms of any other program. */
public final class OnnxFacts {
    private static final List<Dimension> ANY_RANK = List.of(new Dimension.Dynamic("...", null, null));

    private OnnxFacts() {}

    /**
     * A report with no assessments yet.
     *
     * @throws ArithmeticException if its weights are too many to count
     */
    public static ProgramReport of(OnnxModel model, String file, String name) {
        List<Graph> graphs = model.graphs();
        return new ProgramReport(
                file,
                name,
                provenance(model),
                weights(graphs),
                signature(model.graph()),
                counts(graphs),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null);
    }

    private static Provenance provenance(OnnxModel model) {
        StringJoiner opsets = new StringJoiner(", ", "It imports the opsets ", ".");
        model.opsets().forEach((domain, version) -> opsets.add(domain + " " + version));
        Set<String> data = ExternalData.files(model).keySet();
        String beside = data.size() == 1 ? data.iterator().next() : data.size() + " other files";
        boolean isPyTorchs =
                model.producer().equals("pytorch") && !model.producerVersion().isEmpty();
        return new Provenance(
                "onnx",
                "IR " + model.irVersion(),
                isPyTorchs ? model.producerVersion() : null,
                opsets + (data.isEmpty() ? "" : " It keeps weights in " + beside + ", which must be shipped with it."));
    }

    /** Initializers count as parameters, as the file does not tell which were trained. Tensors in nodes are constants. */
    private static Weights weights(List<Graph> graphs) {
        List<Tensor> parameters = new ArrayList<>();
        List<Tensor> constants = new ArrayList<>();
        Map<String, Weights.InModule> modules = new LinkedHashMap<>();
        for (Graph graph : graphs) {
            for (Tensor tensor : graph.initializers()) {
                parameters.add(tensor);
                String module =
                        tensor.name().substring(0, Math.max(0, tensor.name().lastIndexOf('.')));
                add(
                        new Weights.InModule(
                                module.contains("/") ? "" : module, tensor.elements(), 0, 0, tensor.bytes()),
                        modules);
            }
            for (Node node : graph.nodes()) {
                for (OnnxModel.Attribute attribute : node.attributes().values()) {
                    if (attribute instanceof Tensor tensor) {
                        constants.add(tensor);
                        add(new Weights.InModule("", 0, 0, tensor.elements(), tensor.bytes()), modules);
                    }
                }
            }
        }
        // Summed here, so that a total that overflows is this file's problem and not a renderer's.
        long total = 0;
        for (Tensor tensor :
                Stream.concat(parameters.stream(), constants.stream()).toList()) {
            total = Math.addExact(total, Math.max(tensor.elements(), tensor.bytes()));
        }
        List<Weights.InModule> holders = total == 0 ? List.of() : List.copyOf(modules.values());
        return new Weights(tally(parameters), tally(List.of()), tally(constants), null, holders);
    }

    private static void add(Weights.InModule more, Map<String, Weights.InModule> modules) {
        modules.merge(
                more.module(),
                more,
                (one, other) -> new Weights.InModule(
                        one.module(),
                        one.parameters() + other.parameters(),
                        0,
                        one.constants() + other.constants(),
                        one.bytes() + other.bytes()));
    }

    private static Weights.Tally tally(List<Tensor> tensors) {
        Map<String, Long> elements = new HashMap<>();
        Map<String, Long> bytes = new HashMap<>();
        for (Tensor tensor : tensors) {
            elements.merge(tensor.dtype(), tensor.elements(), Math::addExact);
            bytes.merge(tensor.dtype(), tensor.bytes(), Math::addExact);
        }
        return new Weights.Tally(elements, bytes);
    }

    private static GraphCounts counts(List<Graph> graphs) {
        Graph main = graphs.get(0);
        Map<Operator, Integer> inMain = new HashMap<>();
        Map<Operator, Integer> inAll = new HashMap<>();
        main.nodes().forEach(node -> inMain.merge(node.operator(), 1, Integer::sum));
        graphs.forEach(graph -> graph.nodes().forEach(node -> inAll.merge(node.operator(), 1, Integer::sum)));
        int placeholders = fed(main).size() + main.initializers().size();
        Map<String, Integer> kinds = new HashMap<>(Map.of(
                "placeholder", placeholders, "call_function", main.nodes().size(), "output", 1));
        kinds.values().removeAll(Set.of(0));
        return new GraphCounts(kinds, inMain, inAll);
    }

    /** An app feeds and fetches by name, so the structures are those of dicts. */
    private static CallSignature signature(Graph graph) {
        List<ValueSpec> inputs = fed(graph).stream().map(OnnxFacts::describe).toList();
        List<ValueSpec> outputs =
                graph.outputs().stream().map(OnnxFacts::describe).toList();
        return new CallSignature(inputs, outputs, structure(inputs), structure(outputs), List.of());
    }

    /** Older files list their initializers among the inputs too. */
    private static List<Value> fed(Graph graph) {
        Set<String> stored = new HashSet<>();
        graph.initializers().forEach(tensor -> stored.add(tensor.name()));
        return graph.inputs().stream()
                .filter(input -> !stored.contains(input.name()))
                .toList();
    }

    private static ValueSpec describe(Value value) {
        return value.dtype().isEmpty()
                ? new ValueSpec(value.name(), value.name(), ValueSpec.Kind.OBJECT, null, List.of(), null, null)
                : new ValueSpec(
                        value.name(),
                        value.name(),
                        ValueSpec.Kind.TENSOR,
                        value.type(),
                        value.shape() == null ? ANY_RANK : value.shape(),
                        null,
                        null);
    }

    private static String structure(List<ValueSpec> values) {
        StringJoiner names = new StringJoiner(", ", "{", "}");
        values.forEach(value -> names.add(value.name()));
        return names.toString();
    }
}
