package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Severity;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A module with those in it, or a run of numbered modules folded into one.
 *
 * @param copies such as {@code × 80}; empty for a single module
 * @param severity the worst of the findings in it and below it
 * @param weights with those of its children and all its copies; empty if it has none
 * @param width its share of the model's weights, as a percentage
 * @param open whether it starts unfolded, as the way down to the worst finding does
 * @param findings its own, with links to them
 * @param more how many children are not shown, in words; may be empty
 */
public record ModuleTree(
        String name,
        String copies,
        @Nullable Severity severity,
        String weights,
        String width,
        boolean open,
        List<Line> findings,
        List<ModuleTree> children,
        String more) {}
