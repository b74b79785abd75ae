package dev.opcompat.internal.facts;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.program.DType;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.Signature.InputRole;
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

/** Counts weights from their placeholders' metadata. */
final class WeightCounter {
    private record Weight(InputRole role, String name, DType dtype, long elements, long bytes) {}

    private WeightCounter() {}

    static Weights count(Program program) {
        try {
            List<Weight> weights = weights(program);
            return new Weights(
                    tally(weights, InputRole.PARAMETER),
                    tally(weights, InputRole.BUFFER),
                    tally(weights, InputRole.CONSTANT),
                    distinctParameters(weights, program.signature().storage()),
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
                long bytes = Math.multiplyExact(elements, tensor.dtype().bytes());
                // Once this sum fits, every partial sum does.
                total = Math.addExact(total, Math.max(elements, bytes));
                weights.add(new Weight(input.role(), input.target(), tensor.dtype(), elements, bytes));
            }
        }
        return weights;
    }

    private static Weights.Tally tally(List<Weight> weights, InputRole role) {
        Map<String, Long> elements = new HashMap<>();
        Map<String, Long> bytes = new HashMap<>();
        for (Weight weight : weights) {
            if (weight.role() == role) {
                elements.merge(weight.dtype().toString(), weight.elements(), Long::sum);
                bytes.merge(weight.dtype().toString(), weight.bytes(), Long::sum);
            }
        }
        return new Weights.Tally(elements, bytes);
    }

    private static @Nullable Long distinctParameters(List<Weight> weights, Map<String, String> storage) {
        Set<String> seen = new HashSet<>();
        long elements = 0;
        for (Weight weight : weights) {
            if (weight.role() == InputRole.PARAMETER) {
                String key = storage.get(weight.name());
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
