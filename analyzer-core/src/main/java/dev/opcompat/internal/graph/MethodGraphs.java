package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.condition.Unknown;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.pte.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the graph of a method in a {@code .pte}. It is lowered already, so what matters is which kernels and delegates
 * it calls, and with which dtypes.
 */
public final class MethodGraphs {
    /** The one argument of each call: the tensors that it takes and gives. */
    public static final String TENSORS = "every_tensor";

    /** Findings are filed by operator, so a delegate is named like one. */
    public static final String DELEGATE = "delegate";

    private MethodGraphs() {}

    public static ModelGraph of(Method method) {
        OperationGraph.Builder graph = new OperationGraph.Builder(List.of(), 0);
        for (Method.Delegate part : method.delegates()) {
            CallForm form = formOf(delegate(part.backend()), List.of());
            part.instructions().forEach(instruction -> graph.add(call(form, instruction, Location.UNKNOWN)));
        }
        Map<List<Object>, CallForm> forms = new HashMap<>();
        for (Method.KernelCall call : method.kernelCalls()) {
            List<String> dtypes = call.tensors().stream()
                    .map(tensor -> tensor.type().name())
                    .distinct()
                    .toList();
            CallForm form =
                    forms.computeIfAbsent(List.of(call.operator(), dtypes), unused -> formOf(call.operator(), dtypes));
            graph.add(call(form, call.instruction(), call.location()));
        }
        OperationGraph calls = graph.build(new int[0]);
        return new ModelGraph(Dialect.KERNELS, calls, FileNeeds.NONE);
    }

    /** A delegate's name may be any text. */
    public static Operator delegate(String name) {
        return new Operator(DELEGATE, name.isEmpty() ? "_" : name.replaceAll("\\W", "_"), "default");
    }

    private static CallForm formOf(Operator operator, List<String> dtypes) {
        Object tensors = dtypes.stream()
                .map(dtype -> new TensorValue(dtype, Unknown.ANYTHING))
                .toList();
        return CallForm.partial(
                Dialect.KERNELS,
                CallForm.Lineage.saved(operator),
                List.of(TENSORS),
                Collections.singletonList(tensors));
    }

    private static Operation call(CallForm form, String instruction, Location location) {
        SavedCall origin = SavedCall.named("instruction " + instruction, form.operator(), location);
        return new Operation(form, new int[0][], new int[0], origin);
    }
}
