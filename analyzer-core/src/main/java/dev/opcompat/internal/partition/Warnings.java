package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.assess.Refusal;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Partition.Settings;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the figures of a partition would let a reader overlook. */
record Warnings(Profile profile, Settings settings, LoweredGraph graph, Blocks blocks) {

    List<String> all(BitSet supported, int minBlockSize) {
        List<String> all = new ArrayList<>();
        String backend = profile.traits().title();
        int calls = graph.calls().size();
        if (!profile.traits().buildsEngines()) {
            all.add(backend + " builds no engines. Read each engine as a run of calls that it takes without a break.");
        }
        if (calls > 0
                && supported.cardinality() == calls
                && blocks.engines(minBlockSize).isEmpty()) {
            int size = blocks.inOrder().get(0).size();
            all.add("Every operator is supported, yet no engine would be built: the graph has a size of " + size
                    + ", and the minimum block size is " + minBlockSize + ". Lower it to " + size + ".");
        }
        String fatal =
                refused(refusal -> !refusal.uncertain() && (profile.traits().blocks() || !refusal.allowsFallback()));
        if (!fatal.isEmpty()) {
            all.add(backend + " would stop rather than fall back, at " + fatal + ". The figures leave that aside.");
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
        for (LoweredCall call : graph.calls()) {
            Refusal refusal = call.refusal();
            if (refusal != null && wanted.test(refusal)) {
                operators.add(call.operator());
            }
        }
        return names(operators);
    }

    /** Exclusions apply after lowering, which users rarely expect. */
    private List<String> ifLoweredAway(Operator excluded) {
        boolean saved = graph.flow().sites().stream()
                .map(Site::node)
                .anyMatch(node -> node.operator().equals(excluded));
        if (!saved) {
            return List.of();
        }
        Set<Operator> becomes = new TreeSet<>();
        for (LoweredCall call : graph.calls()) {
            if (call.saved().operator().equals(excluded) && !call.operator().equals(Operator.GETITEM)) {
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
