package dev.opcompat.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The calls of a finding that come from one place.
 *
 * @param module the module's path with repeats folded, such as {@code layers.*.attn}; empty for the root
 * @param source the user's line; null if the file records none
 * @param nodes the names of the calls
 */
public record Occurrence(String module, @Nullable SourceLine source, List<String> nodes) {
    public Occurrence {
        nodes = List.copyOf(nodes);
    }
}
