package dev.opcompat.internal.partition;

import dev.opcompat.internal.facts.CallSignatures;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.Segment.Bytes;
import dev.opcompat.report.Segment.Crossing;
import dev.opcompat.report.ValueSpec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes a value at an engine's boundary. */
final class Crossings {
    private static final Bytes UNKNOWN = new Bytes(0, null);
    private static final Bytes NUMBER = new Bytes(Long.BYTES, (long) Long.BYTES);

    private Crossings() {}

    static Crossing of(PartitionGraph graph, int reference, String from) {
        PartitionCall call = reference < 0 ? null : graph.calls().get(reference);
        SavedValue value = call == null ? graph.inputs().get(PartitionGraph.input(reference)) : call.value();
        String name = call != null ? call.name() : Objects.requireNonNull(value).name();
        ValueType type = value == null ? null : value.type();
        if (type instanceof ValueType.Tensor tensor) {
            ValueSpec spec = CallSignatures.describe(tensor, Argument.Kind.TENSOR, name, name);
            return new Crossing(spec, from, bytes(tensor.dtype().bytes(), spec.shape()));
        }
        Argument.Kind kind = type instanceof ValueType.Scalar scalar ? scalar.kind() : guessKind(call);
        boolean sized = kind != Argument.Kind.TENSOR && kind != Argument.Kind.OBJECT;
        return new Crossing(CallSignatures.describe(type, kind, name, name), from, sized ? NUMBER : UNKNOWN);
    }

    private static Argument.Kind guessKind(@Nullable PartitionCall call) {
        if (call == null || call.value() != null) {
            return Argument.Kind.OBJECT;
        }
        return call.tensor() ? Argument.Kind.TENSOR : Argument.Kind.SYM_INT;
    }

    private static Bytes bytes(int elementBytes, List<Dimension> shape) {
        long min = elementBytes;
        long max = elementBytes;
        for (Dimension dimension : shape) {
            if (dimension instanceof Dimension.Static fixed) {
                min = times(min, fixed.size());
                max = times(max, fixed.size());
            } else if (dimension instanceof Dimension.Dynamic size) {
                min = times(min, size.min() == null ? 0 : size.min());
                max = times(max, size.max() == null ? Long.MAX_VALUE : size.max());
            }
        }
        return elementBytes == 0 ? UNKNOWN : new Bytes(min, max == Long.MAX_VALUE ? null : max);
    }

    /** Stops at the largest long, which stands for no bound. */
    private static long times(long a, long b) {
        return b <= 0 ? 0 : a > Long.MAX_VALUE / b ? Long.MAX_VALUE : a * b;
    }
}
