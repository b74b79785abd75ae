package dev.opcompat.codegen.internal;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.pt2.Pt2Reader;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;

/** The calls that an exported program makes to PyTorch's dispatcher. */
public final class ProgramCalls {
    private ProgramCalls() {}

    /**
     * Counts the calls in every graph of a .pt2 file, by operator. An operator that a higher-order one wraps counts
     * too; higher-order operators and Python functions have no kernels, and do not.
     *
     * @throws OpcompatException naming the file, if it is not a readable program
     */
    public static SortedMap<Operator, Integer> in(Path file) {
        SortedMap<Operator, Integer> calls = new TreeMap<>();
        for (Program program : ModelFiles.read(file, Pt2Reader::read)) {
            for (Graph graph : program.graph().withNestedGraphs()) {
                for (Node node : graph.nodes()) {
                    calls.merge(node.operator(), 1, Integer::sum);
                    for (Argument.Target wrapped : node.argumentsOfType(Argument.Target.class)) {
                        calls.merge(wrapped.operator(), 1, Integer::sum);
                    }
                }
            }
        }
        calls.keySet().removeIf(operator -> operator.isHigherOrder() || operator.isPython());
        return calls;
    }
}
