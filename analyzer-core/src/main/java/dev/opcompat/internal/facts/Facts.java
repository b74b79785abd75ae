package dev.opcompat.internal.facts;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.Program;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.GraphCounts;
import dev.opcompat.report.ProgramReport;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Describes a program. */
public final class Facts {
    /** The namespaces in exported graphs that {@code import torch} registers. */
    private static final Set<String> BUILT_IN = Set.of(
            "aten",
            "prim",
            "prims",
            "higher_order",
            "quantized",
            "_quantized",
            "profiler",
            "sparse",
            "mkl",
            "mkldnn",
            "onednn",
            "mkldnn_prepacked",
            "c10d",
            "_c10d_functional",
            "_c10d_functional_autograd",
            "_dtensor",
            "symm_mem",
            "export",
            "inductor",
            "rngprims");

    private Facts() {}

    /**
     * A report with no warnings and no assessments yet.
     *
     * @throws dev.opcompat.OpcompatException if its weights are too many to count
     */
    public static ProgramReport of(Program program, String file, String name) {
        List<Graph> graphs = program.graph().withNestedGraphs();
        return new ProgramReport(
                file,
                name,
                program.provenance(),
                WeightCounter.count(program),
                CallSignatures.of(program),
                counts(graphs),
                customOperators(graphs),
                program.notes(),
                List.of(),
                List.of(),
                null);
    }

    /** The same facts with other warnings and assessments. */
    public static ProgramReport withAssessments(
            ProgramReport facts, List<Finding> warnings, List<Assessment> backends, List<String> notes) {
        return new ProgramReport(
                facts.file(),
                facts.name(),
                facts.provenance(),
                facts.weights(),
                facts.signature(),
                facts.graph(),
                facts.customOperators(),
                Stream.concat(notes.stream(), facts.notes().stream()).toList(),
                warnings,
                backends,
                facts.plan());
    }

    private static GraphCounts counts(List<Graph> graphs) {
        Graph main = graphs.get(0);
        Map<Operator, Integer> inMain = new HashMap<>();
        int calls = countCalls(main, inMain);
        Map<Operator, Integer> inAll = new HashMap<>(inMain);
        for (Graph nested : graphs.subList(1, graphs.size())) {
            countCalls(nested, inAll);
        }
        int graphArguments = 0;
        for (Node node : main.nodes()) {
            graphArguments += node.subgraphs().size();
        }
        Map<String, Integer> kinds = new HashMap<>(Map.of(
                "placeholder", main.inputs().size(), "call_function", calls, "get_attr", graphArguments, "output", 1));
        kinds.values().removeAll(Set.of(0));
        return new GraphCounts(kinds, inMain, inAll);
    }

    private static int countCalls(Graph graph, Map<Operator, Integer> histogram) {
        List<Node> calls = graph.calls();
        for (Node call : calls) {
            histogram.merge(call.operator(), 1, Integer::sum);
        }
        return calls.size();
    }

    private static List<Operator> customOperators(List<Graph> graphs) {
        Set<Operator> used = new HashSet<>();
        for (Graph graph : graphs) {
            for (Node node : graph.nodes()) {
                used.add(node.operator());
                if (node.operator().isHigherOrder()) {
                    node.argumentsOfType(Argument.Target.class).forEach(target -> used.add(target.operator()));
                }
            }
        }
        return used.stream()
                .filter(operator -> !operator.isPython() && !BUILT_IN.contains(operator.namespace()))
                .sorted()
                .toList();
    }
}
