package dev.opcompat.internal.facts;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.program.DType;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.Signature.InputRole;
import dev.opcompat.internal.program.Signature.Stored;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.report.Weights;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts weights from their placeholders' metadata, and a tensor subclass's bytes from the size of its pickle. */
final class WeightCounter {
    /** Stands where a dtype would, for bytes whose dtypes only a pickle knows. */
    private static final String SUBCLASS = "tensor_subclass";

    private static final Stored UNTOLD = new Stored(null, null);

    private record Weight(InputRole role, String name, DType dtype, long elements, long bytes, Stored stored) {}

    private WeightCounter() {}

    static Weights count(Program program) {
        try {
            List<Weight> weights = weights(program);
            return new Weights(
                    tally(weights, InputRole.PARAMETER),
                    tally(weights, InputRole.BUFFER),
                    tally(weights, InputRole.CONSTANT),
                    distinctParameters(weights),
                    byModule(weights));
        } catch (ArithmeticException e) {
            throw new OpcompatException(
                    "its weights claim more than 2^63 bytes, so the file is damaged. Export the program again.", e);
        }
    }

    private static List<Weight> weights(Program program) {
        List<Weight> weights = new ArrayList<>();
        long total = 0;
        for (Signature.Input input : program.signature().inputs()) {
            if (input.role().isWeight()) {
                ValueType.Tensor tensor = program.graph().tensor(input.name());
                if (tensor == null || tensor.isDynamic()) {
                    throw new OpcompatException("the weight " + Problems.quote(input.target())
                            + " has no fixed shape, so the file is damaged. Export the program again.");
                }
                long elements = tensor.elements().orElseThrow();
                Stored stored = program.signature().storage().getOrDefault(input.target(), UNTOLD);
                Long pickled = stored.pickledBytes();
                long bytes = pickled == null
                        ? Math.multiplyExact(elements, tensor.dtype().bytes())
                        : pickled;
                // Once this sum fits, every partial sum does.
                total = Math.addExact(total, Math.max(elements, bytes));
                weights.add(new Weight(input.role(), input.target(), tensor.dtype(), elements, bytes, stored));
            }
        }
        return weights;
    }

    private static Weights.Tally tally(List<Weight> weights, InputRole role) {
        Map<String, Long> elements = new HashMap<>();
        Map<String, Long> bytes = new HashMap<>();
        for (Weight weight : weights) {
            if (weight.role() == role) {
                String dtype = weight.dtype().toString();
                elements.merge(dtype, weight.elements(), Long::sum);
                // Snapshots and tables list the dtypes that have bytes, so each with elements needs an entry.
                bytes.putIfAbsent(dtype, 0L);
                bytes.merge(weight.stored().pickledBytes() == null ? dtype : SUBCLASS, weight.bytes(), Long::sum);
            }
        }
        return new Weights.Tally(elements, bytes);
    }

    private static @Nullable Long distinctParameters(List<Weight> weights) {
        Set<String> seen = new HashSet<>();
        long elements = 0;
        for (Weight weight : weights) {
            if (weight.role() == InputRole.PARAMETER) {
                String key = weight.stored().tie();
                if (key == null) {
                    return null;
                }
                elements += seen.add(key) ? weight.elements() : 0;
            }
        }
        return elements;
    }

    private static List<Weights.InModule> byModule(List<Weight> weights) {
        Map<String, Weights.InModule> modules = new LinkedHashMap<>();
        for (Weight weight : weights) {
            String module = weight.name().substring(0, Math.max(0, weight.name().lastIndexOf('.')));
            Weights.InModule sum = modules.getOrDefault(module, new Weights.InModule(module, 0, 0, 0, 0));
            modules.put(
                    module,
                    new Weights.InModule(
                            module,
                            sum.parameters() + (weight.role() == InputRole.PARAMETER ? weight.elements() : 0),
                            sum.buffers() + (weight.role() == InputRole.BUFFER ? weight.elements() : 0),
                            sum.constants() + (weight.role() == InputRole.CONSTANT ? weight.elements() : 0),
                            sum.bytes() + weight.bytes()));
        }
        return List.copyOf(modules.values());
    }
}
