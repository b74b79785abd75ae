package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Partition.Settings;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the figures of a partition would let a reader overlook. */
record Warnings(
        Profile profile,
        Settings settings,
        ModelGraph model,
        List<Diagnostic> diagnostics,
        PartitionGraph graph,
        Blocks blocks) {

    List<String> all(BitSet supported, int minBlockSize) {
        List<String> all = new ArrayList<>();
        String backend = profile.traits().title();
        int calls = graph.calls().size();
        if (!profile.buildsEngines()) {
            all.add(backend + " builds no engines. Read each engine as a run of calls that it takes without a break.");
        }
        if (calls > 0
                && supported.cardinality() == calls
                && blocks.engines(minBlockSize).isEmpty()) {
            int size = blocks.inOrder().get(0).size();
            all.add("Every operator is supported, yet no engine would be built: the graph has a size of " + size
                    + ", and the minimum block size is " + minBlockSize + ". Lower it to " + size + ".");
        }
        String fatal = refused(refusal -> refusal.isSure() && refusal.impact() == Severity.BLOCKED);
        if (!fatal.isEmpty()) {
            all.add("This program is blocked: " + backend + " would stop rather than fall back, at " + fatal
                    + ". The figures leave that aside.");
        }
        String doubtful = refused(Refusal::uncertain);
        if (!doubtful.isEmpty()) {
            all.add("The profile cannot tell whether the backend takes " + doubtful + " here. The figures assume not.");
        }
        if (blocks.partitioner() != settings.partitioner()) {
            all.add("The fast partitioner finds no order for this graph, so the global one takes over.");
        }
        settings.torchExecutedOps().forEach(operator -> all.addAll(ifLoweredAway(operator)));
        return all;
    }

    private String refused(Predicate<Refusal> wanted) {
        Set<Operator> operators = new TreeSet<>();
        for (Diagnostic diagnostic : diagnostics) {
            List<Operator> chain = diagnostic.refusal().chain();
            if (wanted.test(diagnostic.refusal())) {
                operators.add(chain.isEmpty() ? diagnostic.origin().operator() : chain.get(chain.size() - 1));
            }
        }
        return names(operators);
    }

    /** Exclusions apply after lowering, which users rarely expect. */
    private List<String> ifLoweredAway(Operator excluded) {
        boolean saved = model.asSaved().operations().stream()
                .anyMatch(each -> each.operator().equals(excluded));
        if (!saved) {
            return List.of();
        }
        Set<Operator> becomes = new TreeSet<>();
        for (PartitionCall call : graph.calls()) {
            if (call.origin().node().operator().equals(excluded)
                    && !call.operator().equals(Operator.GETITEM)) {
                becomes.add(call.operator());
            }
        }
        if (becomes.stream().anyMatch(settings.torchExecutedOps()::contains)) {
            return List.of();
        }
        return List.of("Excluding " + excluded + " has no effect: before the graph is partitioned, it is "
                + (becomes.isEmpty() ? "removed." : "lowered to " + names(becomes) + ". Exclude what it becomes."));
    }

    private static String names(Set<Operator> operators) {
        return operators.stream().map(Operator::toString).collect(Collectors.joining(", "));
    }
}
