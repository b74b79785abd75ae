package dev.opcompat.internal.excerpt;

import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.condition.Unknown;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells which call of a graph computes a value, which calls read it, and what type it has. */
final class Wiring {
    private final OperationGraph graph;
    private final @Nullable Operation[] producers;

    Wiring(OperationGraph graph) {
        this.graph = graph;
        this.producers = new Operation[graph.valueCount()];
        for (Operation operation : graph.operations()) {
            for (int value : operation.results()) {
                if (value >= 0 && value < producers.length) {
                    producers[value] = operation;
                }
            }
        }
    }

    OperationGraph graph() {
        return graph;
    }

    /** Null for an input or a constant. */
    @Nullable
    Operation producerOf(int value) {
        return value < producers.length ? producers[value] : null;
    }

    List<Operation> readersOf(BitSet values) {
        return graph.operations().stream()
                .filter(operation -> reads(operation, values))
                .toList();
    }

    private static boolean reads(Operation operation, BitSet values) {
        for (int[] argument : operation.inputs()) {
            for (int value : argument) {
                if (value >= 0 && values.get(value)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** As the file has it, or else as far as the lowering tells; empty if neither does. */
    String typeOf(int value) {
        SavedValue saved = graph.saved(value);
        ValueType type = saved == null ? null : saved.type();
        if (type instanceof ValueType.Tensor tensor) {
            return tensor.dtype() + shape(tensor.sizes());
        } else if (type instanceof ValueType.Scalar scalar) {
            return scalar.kind().name().toLowerCase(Locale.ROOT).replace("sym_", "") + " " + scalar.value();
        }
        return describe(resultOf(value));
    }

    boolean isNumber(int value) {
        SavedValue saved = graph.saved(value);
        return saved == null ? resultOf(value) instanceof Size : saved.type() instanceof ValueType.Scalar;
    }

    /** What the lowering says of a value that one of its steps computes. */
    private @Nullable Object resultOf(int value) {
        Operation producer = producerOf(value);
        if (producer != null) {
            List<@Nullable Object> results = producer.form().results();
            for (int at = 0; at < Math.min(results.size(), producer.results().length); at++) {
                if (producer.results()[at] == value) {
                    return results.get(at);
                }
            }
        }
        return null;
    }

    /** Empty for anything but a tensor whose dtype is known. */
    static String describe(@Nullable Object value) {
        if (!(value instanceof TensorValue tensor) || tensor.dtype() instanceof Unknown) {
            return "";
        }
        return tensor.dtype() + (tensor.shape() instanceof List<?> sizes ? shape(sizes) : "");
    }

    private static String shape(List<?> sizes) {
        return sizes.stream()
                .map(size -> size instanceof Unknown ? "?" : String.valueOf(size))
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
