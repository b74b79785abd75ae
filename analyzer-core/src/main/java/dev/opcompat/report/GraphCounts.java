package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Nodes as PyTorch counts them after loading the file. Maps are sorted by name and have no zero entries.
 *
 * @param nodeKinds of the main graph: {@code placeholder}, {@code call_function}, {@code get_attr}, {@code output}
 * @param mainGraphOperators calls per operator in the main graph
 * @param operators calls per operator, nested graphs included
 */
public record GraphCounts(
        Map<String, Integer> nodeKinds, Map<Operator, Integer> mainGraphOperators, Map<Operator, Integer> operators) {

    public GraphCounts {
        nodeKinds = Collections.unmodifiableMap(new TreeMap<>(nodeKinds));
        mainGraphOperators = Collections.unmodifiableMap(new TreeMap<>(mainGraphOperators));
        operators = Collections.unmodifiableMap(new TreeMap<>(operators));
    }

    /** All calls, nested graphs included. */
    public int calls() {
        return operators.values().stream().mapToInt(Integer::intValue).sum();
    }
}
