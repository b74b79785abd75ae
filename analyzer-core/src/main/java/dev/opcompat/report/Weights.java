package dev.opcompat.report;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The tensors stored with a program. As in PyTorch, a tied weight counts once per name.
 *
 * @param constants plain tensor attributes and tensor literals
 * @param distinctParameters parameter elements with tied weights counted once; null if the file does not tell
 * @param modules each module that holds tensors itself, in the program's order
 */
public record Weights(
        Tally parameters,
        Tally buffers,
        Tally constants,
        @Nullable Long distinctParameters,
        List<InModule> modules) {

    public Weights {
        modules = List.copyOf(modules);
    }

    /** The size of parameters, buffers and constants together. */
    public long totalBytes() {
        return Math.addExact(parameters.totalBytes(), Math.addExact(buffers.totalBytes(), constants.totalBytes()));
    }

    /**
     * Elements and bytes by dtype name, in alphabetical order. What the delegates of a {@code .pte} hold has bytes
     * alone, under {@code delegated}.
     */
    public record Tally(Map<String, Long> elements, Map<String, Long> bytes) {
        public Tally {
            elements = Collections.unmodifiableMap(new TreeMap<>(elements));
            bytes = Collections.unmodifiableMap(new TreeMap<>(bytes));
        }

        public long totalElements() {
            return sum(elements);
        }

        public long totalBytes() {
            return sum(bytes);
        }

        private static long sum(Map<String, Long> counts) {
            long total = 0;
            for (long count : counts.values()) {
                total = Math.addExact(total, count);
            }
            return total;
        }
    }

    /**
     * The elements that one module holds itself, not counting its children.
     *
     * @param module its path; empty for the root
     */
    public record InModule(String module, long parameters, long buffers, long constants, long bytes) {}
}
