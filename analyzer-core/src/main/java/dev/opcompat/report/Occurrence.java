package dev.opcompat.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The calls of a finding that come from one place.
 *
 * @param module the module's path with repeats folded, such as {@code layers.*.attn}; empty for the root
 * @param source the innermost line outside PyTorch; null if the file records none
 * @param nodes the names of the calls
 * @param caller if that line is in an installed library, the innermost one that is not; otherwise null
 */
public record Occurrence(
        String module,
        @Nullable SourceLine source,
        List<String> nodes,
        @Nullable SourceLine caller) {
    /** With no caller. */
    public Occurrence(String module, @Nullable SourceLine source, List<String> nodes) {
        this(module, source, nodes, null);
    }

    public Occurrence {
        nodes = List.copyOf(nodes);
    }
}
