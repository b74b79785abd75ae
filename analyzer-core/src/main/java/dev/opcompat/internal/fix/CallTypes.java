package dev.opcompat.internal.fix;

import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dtypes of a call, such as {@code float32 int64 -> float32, dynamic}. Proofs are filed under this text, and the
 * written module's {@code types_of} gives the same for each call that it meets.
 */
final class CallTypes {
    private static final String DYNAMIC = ", dynamic";

    private CallTypes() {}

    static String of(CallForm form) {
        List<String> words = new ArrayList<>(dtypes(form.values()));
        words.add("->");
        dtypes(form.results()).stream().limit(1).forEach(words::add);
        boolean isDynamic = Condition.recorded("dynamic(inputs)").holds(form.in(CallForm.Context.PLAIN));
        return String.join(" ", words) + (isDynamic ? DYNAMIC : "");
    }

    static boolean isDynamic(String types) {
        return types.endsWith(DYNAMIC);
    }

    static boolean isComplex(String types) {
        return types.contains("complex");
    }

    /** Of the tensors among the values, each once. */
    static List<String> dtypes(List<@Nullable Object> values) {
        return tensors(values).stream()
                .map(tensor -> tensor.dtype().toString())
                .distinct()
                .toList();
    }

    static List<TensorValue> tensors(List<@Nullable Object> values) {
        return Call.leaves(values).stream()
                .filter(TensorValue.class::isInstance)
                .map(TensorValue.class::cast)
                .toList();
    }
}
