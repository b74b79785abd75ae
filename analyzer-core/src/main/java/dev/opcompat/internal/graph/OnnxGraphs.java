package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.condition.Unknown;
import dev.opcompat.internal.onnx.OnnxModel;
import dev.opcompat.internal.onnx.TypeInference;
import dev.opcompat.internal.onnx.TypedNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the graph of an {@code .onnx}. A runtime wants a kernel for every node, whether or not anything reads it, so what
 * matters is each node's operator and dtypes, and not how they are joined.
 *
 * <p>Beside its inputs and attributes, a call has {@code opset}, {@code untyped} and {@code conflict}, as in {@link
 * TypedNode}.
 */
public final class OnnxGraphs {
    private static final int[][] NO_INPUTS = new int[0][];
    private static final int[] NONE = new int[0];

    private OnnxGraphs() {}

    public static ModelGraph of(OnnxModel model, List<String> missingData) {
        OperationGraph.Builder graph = new OperationGraph.Builder(List.of(), 0);
        Map<List<Object>, CallForm> forms = new HashMap<>();
        TypeInference.run(model, typed -> {
            Operator operator = typed.node().operator();
            Map<String, Object> settings = new LinkedHashMap<>(typed.settings());
            settings.put("opset", typed.opset());
            settings.put("untyped", typed.untyped());
            settings.put("conflict", typed.conflict());
            CallForm form = forms.computeIfAbsent(
                    List.of(operator, typed.inputs(), settings, typed.outputs()), unused -> formOf(typed, settings));
            SavedCall origin =
                    SavedCall.named(typed.node().name(), operator, typed.node().location());
            graph.add(new Operation(form, NO_INPUTS, NONE, origin));
        });
        Map<String, Long> versions = new TreeMap<>(model.opsets());
        versions.put(FileNeeds.FORMAT, model.irVersion());
        OperationGraph calls = graph.build(NONE);
        return new ModelGraph(Dialect.ONNX, calls, new FileNeeds(versions, missingData));
    }

    private static CallForm formOf(TypedNode typed, Map<String, Object> settings) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        typed.inputs().forEach((name, dtypes) -> arguments.put(name, Call.mapLeaves(dtypes, OnnxGraphs::tensor)));
        settings.forEach(arguments::putIfAbsent);
        Operator operator = typed.node().operator();
        return new CallForm(
                Dialect.ONNX,
                operator,
                List.copyOf(arguments.keySet()),
                new ArrayList<>(arguments.values()),
                Call.leaves(Call.mapLeaves(typed.outputs(), OnnxGraphs::tensor)),
                typed.outputs().size() > 1,
                Set.of(),
                CallForm.Lineage.saved(operator));
    }

    private static TensorValue tensor(@Nullable Object dtype) {
        return new TensorValue(dtype == null || dtype.equals("") ? Unknown.ANYTHING : dtype, Unknown.ANYTHING);
    }
}
