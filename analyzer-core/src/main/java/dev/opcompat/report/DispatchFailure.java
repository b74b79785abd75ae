package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;

/**
 * The main graph's calls of one operator that have no converter as they were saved.
 *
 * @param example the first of them, printed as a call
 * @param nodes the names of all of them
 */
public record DispatchFailure(Operator operator, String reason, String example, List<String> nodes) {
    public DispatchFailure {
        nodes = List.copyOf(nodes);
    }
}
