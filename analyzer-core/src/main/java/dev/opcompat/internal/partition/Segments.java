package dev.opcompat.internal.partition;

import dev.opcompat.internal.partition.Blocks.Block;
import dev.opcompat.internal.profile.StageSettings.Partitioning;
import dev.opcompat.report.Partition.Partitioner;
import dev.opcompat.report.Segment;
import dev.opcompat.report.Segment.Crossing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns blocks into the segments that users see: small ones fall back, and neighbours that fall back become one. */
final class Segments {
    private final PartitionGraph graph;
    private final int minBlockSize;
    private final List<List<Block>> groups = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final int[] segmentOf;

    private Segments(PartitionGraph graph, Blocks blocks, int minBlockSize, Partitioning partitioning) {
        this.graph = graph;
        this.minBlockSize = minBlockSize;
        this.segmentOf = new int[graph.calls().size()];
        for (Block block : blocks.inOrder()) {
            if (groups.isEmpty() || block.isEngine(minBlockSize) || isEngine(groups.size() - 1)) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(block);
            for (int call : block.calls()) {
                segmentOf[call] = groups.size() - 1;
            }
        }
        name(blocks, partitioning);
    }

    static List<Segment> of(
            PartitionGraph graph, Blocks blocks, int minBlockSize, Causes causes, Partitioning partitioning) {
        Segments segments = new Segments(graph, blocks, minBlockSize, partitioning);
        List<Segment> all = new ArrayList<>();
        for (int index = 0; index < segments.groups.size(); index++) {
            all.add(segments.isEngine(index) ? segments.engine(index) : segments.fallback(index, causes));
        }
        return all;
    }

    /** The fast partitioner numbers all segments in order; the global one numbers its engines apart. */
    private void name(Blocks blocks, Partitioning partitioning) {
        Map<Integer, Integer> numbersByRank = new HashMap<>();
        blocks.engines(minBlockSize).stream()
                .sorted(Comparator.comparingInt(Block::rank))
                .forEachOrdered(engine -> numbersByRank.put(engine.rank(), numbersByRank.size()));
        for (int index = 0; index < groups.size(); index++) {
            boolean apart = isEngine(index) && blocks.partitioner() == Partitioner.GLOBAL;
            int number =
                    apart ? numbersByRank.getOrDefault(groups.get(index).get(0).rank(), index) : index;
            names.add((isEngine(index) ? partitioning.engines() : partitioning.fallbacks()) + number);
        }
    }

    private boolean isEngine(int segment) {
        return groups.get(segment).get(0).isEngine(minBlockSize);
    }

    private Segment engine(int index) {
        List<String> nodes = new ArrayList<>();
        Set<Integer> inputs = new LinkedHashSet<>();
        List<Crossing> outputs = new ArrayList<>();
        for (int call : groups.get(index).get(0).calls()) {
            nodes.add(graph.calls().get(call).name());
            for (int input : graph.calls().get(call).inputs()) {
                if (input < 0 || segmentOf[input] != index) {
                    inputs.add(input);
                }
            }
            if (isReadOutside(call)) {
                outputs.add(crossing(call));
            }
        }
        return new Segment.Engine(
                names.get(index), nodes, inputs.stream().map(this::crossing).toList(), outputs);
    }

    private boolean isReadOutside(int call) {
        for (int user : graph.dag().users(call)) {
            if (segmentOf[user] != segmentOf[call]) {
                return true;
            }
        }
        return graph.outputs().get(call);
    }

    private Crossing crossing(int reference) {
        return Crossings.of(graph, reference, reference < 0 ? "" : names.get(segmentOf[reference]));
    }

    private Segment fallback(int index, Causes causes) {
        List<Segment.Call> calls = new ArrayList<>();
        for (Block block : groups.get(index)) {
            for (int call : block.calls()) {
                calls.add(causes.explain(call, block.size(), minBlockSize));
            }
        }
        return new Segment.Fallback(names.get(index), calls);
    }
}
