package dev.opcompat.internal.onnx;

import dev.opcompat.Operator;
import dev.opcompat.internal.io.OperatorLines;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One version of an operator's schema, as far as dtypes depend on it. It is recorded from ONNX Runtime.
 *
 * @param since the first opset that it holds for
 * @param variadic whether the last input stands for all further ones
 * @param outputs for each, where its dtype may come from; see {@link TypeInference}. The last stands for all further ones.
 */
record Signature(long since, List<String> inputs, boolean variadic, List<List<String>> outputs) {
    private static final OperatorLines LINES =
            new OperatorLines(Objects.requireNonNull(OperatorLines.resource(Signature.class, "signatures.json")));
    private static final Map<Operator, List<Signature>> VERSIONS = new ConcurrentHashMap<>();

    /** Null for a custom operator, and for one that the opset does not have yet. */
    static @Nullable Signature of(Operator operator, long opset) {
        Signature found = null;
        for (Signature version : VERSIONS.computeIfAbsent(operator, Signature::versionsOf)) {
            found = version.since() <= opset ? version : found;
        }
        return found;
    }

    private static List<Signature> versionsOf(Operator operator) {
        Signature[] versions = LINES.find(operator.toString(), Signature[].class);
        return versions == null ? List.of() : List.of(versions);
    }
}
