package dev.opcompat.internal.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.internal.partition.Blocks.Block;
import dev.opcompat.report.Partition.BlockSize;
import dev.opcompat.report.Partition.Partitioner;
import dev.opcompat.report.Partition.Recommendation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;

@PropertyDefaults(tries = 300)
class PartitionersTest {
    private static final String SEED = "20260213";

    private record Graph(Dag dag, BitSet supported) {
        Blocks blocks(Partitioner partitioner) {
            return Blocks.propose(dag, supported, partitioner);
        }
    }

    @Property(seed = SEED)
    void everyCallIsInExactlyOneBlock(@ForAll long seed, @ForAll Partitioner partitioner) {
        Graph graph = random(seed, true);
        int[] calls = graph.blocks(partitioner).inOrder().stream()
                .flatMapToInt(block -> Arrays.stream(block.calls()))
                .sorted()
                .toArray();
        assertThat(calls).isEqualTo(IntStream.range(0, graph.dag().size()).toArray());
    }

    @Property(seed = SEED)
    void noBlockReadsALaterOneSoThereIsNoCycle(@ForAll long seed, @ForAll Partitioner partitioner) {
        Graph graph = random(seed, true);
        int[] blockOf = blockOf(graph, partitioner);
        for (int call = 0; call < blockOf.length; call++) {
            for (int input : graph.dag().inputs(call)) {
                assertThat(blockOf[input]).isLessThanOrEqualTo(blockOf[call]);
            }
        }
    }

    @Property(seed = SEED)
    void enginesHoldTheSupportedCallsAndNoTupleLeavesOne(@ForAll long seed, @ForAll Partitioner partitioner) {
        Graph graph = random(seed, true);
        BitSet inEngines = new BitSet();
        graph.blocks(partitioner)
                .engines(1)
                .forEach(block -> Arrays.stream(block.calls()).forEach(inEngines::set));
        assertThat(inEngines).isEqualTo(graph.supported());
        int[] blockOf = blockOf(graph, partitioner);
        for (int call = 0; call < blockOf.length; call++) {
            if (graph.dag().isGetitem(call)) {
                assertThat(blockOf[call]).isEqualTo(blockOf[graph.dag().inputs(call)[0]]);
            }
        }
    }

    @Property(seed = SEED)
    void theGlobalPartitionerEqualsMergingWithASearchForCycles(@ForAll long seed) {
        Graph graph = random(seed, false);
        Set<Set<Integer>> engines = graph.blocks(Partitioner.GLOBAL).engines(1).stream()
                .map(block -> Arrays.stream(block.calls()).boxed().collect(Collectors.toSet()))
                .collect(Collectors.toSet());
        assertThat(engines).isEqualTo(Set.copyOf(mergeGreedily(graph)));
    }

    @Property(seed = SEED)
    void theFastPartitionerRunsEachCallInTheFirstTurnItCan(@ForAll long seed) {
        Graph graph = random(seed, false);
        int[] blockOf = blockOf(graph, Partitioner.FAST);
        for (int call = 0; call < blockOf.length; call++) {
            int ready = Arrays.stream(graph.dag().inputs(call))
                    .map(input -> blockOf[input])
                    .max()
                    .orElse(0);
            assertThat(blockOf[call]).isBetween(ready, ready + 1);
        }
    }

    @Property(seed = SEED)
    void theSweepAndTheRecommendationsTellWhatEachSizeGives(@ForAll long seed, @ForAll Partitioner partitioner) {
        Blocks blocks = random(seed, true).blocks(partitioner);
        int next = 1;
        for (BlockSize range : BlockSizes.sweep(blocks)) {
            assertThat(range.from()).isEqualTo(next);
            for (; next <= range.to(); next++) {
                assertThat(blocks.engines(next)).hasSize(range.engines());
                assertThat(blocks.callsInEngines(next)).isEqualTo(range.operators());
            }
        }
        assertThat(blocks.engines(next)).isEmpty();
        for (Recommendation each : BlockSizes.recommendations(blocks, 2)) {
            assertThat(blocks.engines(each.minBlockSize())).isNotEmpty().hasSize(each.engines());
        }
    }

    @Example
    void layersThatShareAQuantizedInputStayTogether() {
        // 0 quantizes for the layers 1 and 2. Only 1 reaches 4 through the unsupported 3.
        int[][] inputs = {{}, {0}, {0}, {1}, {2, 3}};

        assertThat(globalBlocks(inputs, List.of(), 3)).containsExactly(0, 0, 2, 1, 2);
        assertThat(globalBlocks(inputs, List.of(List.of(0, 1, 2)), 3)).containsExactly(0, 0, 0, 1, 2);
    }

    @Example
    void aGroupWhoseUserStandsAmidItsCallsGetsABlockOfItsOwn() {
        // 2 reads the layer 1, comes before the layer 3, and leads to 4. Only 5 is unsupported.
        int[][] inputs = {{}, {0}, {1}, {0}, {2, 3}, {4}};

        assertThat(globalBlocks(inputs, List.of(List.of(0, 1, 3)), 5)).containsExactly(0, 0, 1, 0, 1, 2);
    }

    @Example
    void aGroupAroundAnUnsupportedCallIsSplit() {
        assertThat(globalBlocks(new int[][] {{}, {0}, {0, 1}}, List.of(List.of(0, 2)), 1))
                .containsExactly(0, 1, 2);
    }

    private static int[] globalBlocks(int[][] inputs, List<List<Integer>> groups, int unsupported) {
        BitSet all = new BitSet();
        all.set(0, inputs.length);
        BitSet supported = (BitSet) all.clone();
        supported.clear(unsupported);
        return blockOf(new Graph(new Dag(inputs, all, new BitSet(), groups), supported), Partitioner.GLOBAL);
    }

    @Example
    void aSizeWaitsForItsReaders() {
        // 0 is a size that 3 reads; 1 -> 2 -> 3, and 2 is unsupported.
        Graph graph = graph(new int[][] {{}, {}, {1}, {0, 2}}, List.of(0), List.of(2));
        assertThat(blockOf(graph, Partitioner.FAST)).containsExactly(2, 0, 1, 2);
    }

    @Example
    void aSizeIsNotTiedAcrossAnUnsupportedCall() {
        Graph graph = graph(new int[][] {{}, {0}, {1}, {0, 2}}, List.of(0), List.of(2));
        assertThat(blockOf(graph, Partitioner.FAST)).containsExactly(0, 0, 1, 2);
    }

    @Example
    void groupsThatWaitForEachOtherGoToTheGlobalPartitioner() {
        // Size 0 has the readers 2 and 5, size 1 has 3 and 4; 2 feeds 4 and 3 feeds 5.
        Graph graph = graph(new int[][] {{}, {}, {0}, {1}, {1, 2}, {0, 3}, {5}}, List.of(0, 1), List.of(6));
        Blocks blocks = graph.blocks(Partitioner.FAST);
        assertThat(blocks.partitioner()).isEqualTo(Partitioner.GLOBAL);
        assertThat(blocks.engines(1)).extracting(Block::size).containsExactly(6);
    }

    @Example
    void aLongChainNeedsNoDeepStack() {
        int[][] inputs = new int[100_000][];
        Arrays.setAll(inputs, call -> call == 0 ? new int[0] : new int[] {0, call - 1});
        Graph graph = graph(inputs, List.of(0), List.of(50_000));
        for (Partitioner partitioner : Partitioner.values()) {
            assertThat(graph.blocks(partitioner).engines(1))
                    .extracting(Block::size)
                    .containsExactly(50_000, 49_999);
        }
    }

    private static Graph graph(int[][] inputs, List<Integer> sizes, List<Integer> unsupported) {
        BitSet tensors = new BitSet();
        tensors.set(0, inputs.length);
        BitSet supported = (BitSet) tensors.clone();
        sizes.forEach(tensors::clear);
        unsupported.forEach(supported::clear);
        return new Graph(new Dag(inputs, tensors, new BitSet(), List.of()), supported);
    }

    /** Up to 60 calls that mostly read recent ones. If it is mixed, some give numbers, and some tuples. */
    private static Graph random(long seed, boolean mixed) {
        Random random = new Random(seed);
        List<int[]> inputs = new ArrayList<>();
        List<Integer> readable = new ArrayList<>();
        BitSet tensors = new BitSet();
        BitSet getitems = new BitSet();
        BitSet supported = new BitSet();
        double unsupportedShare = random.nextDouble() * 0.6;
        int reach = 1 + random.nextInt(20);
        for (int size = random.nextInt(60); inputs.size() < size; ) {
            int call = inputs.size();
            inputs.add(IntStream.range(0, readable.isEmpty() ? 0 : random.nextInt(4))
                    .map(unused -> readable.get(readable.size() - 1 - random.nextInt(Math.min(reach, readable.size()))))
                    .toArray());
            supported.set(call, random.nextDouble() >= unsupportedShare);
            int kind = mixed ? random.nextInt(8) : 2;
            tensors.set(call, kind >= 2);
            if (kind != 0) {
                readable.add(call);
            }
            for (int left = kind == 0 ? 1 + random.nextInt(3) : 0; left > 0; left--) {
                tensors.set(inputs.size());
                getitems.set(inputs.size());
                supported.set(inputs.size(), supported.get(call));
                readable.add(inputs.size());
                inputs.add(new int[] {call});
            }
        }
        return new Graph(new Dag(inputs.toArray(int[][]::new), tensors, getitems, List.of()), supported);
    }

    private static int[] blockOf(Graph graph, Partitioner partitioner) {
        int[] blockOf = new int[graph.dag().size()];
        List<Block> blocks = graph.blocks(partitioner).inOrder();
        for (int index = 0; index < blocks.size(); index++) {
            for (int call : blocks.get(index).calls()) {
                blockOf[call] = index;
            }
        }
        return blockOf;
    }

    /** The definition: backwards, each supported call merges with every block that it can, the oldest first. */
    private static List<Set<Integer>> mergeGreedily(Graph graph) {
        List<Set<Integer>> blocks = new ArrayList<>();
        for (int call = graph.supported().length() - 1;
                call >= 0;
                call = graph.supported().previousSetBit(call - 1)) {
            Set<Integer> own = new HashSet<>(Set.of(call));
            int place = blocks.size();
            for (int index = 0; index < blocks.size(); index++) {
                Set<Integer> merged = new HashSet<>(own);
                merged.addAll(blocks.get(index));
                if (!makesCycle(graph.dag(), merged, blocks)) {
                    own = merged;
                    place = Math.min(place, index);
                    blocks.remove(index--);
                }
            }
            blocks.add(place, own);
        }
        return blocks;
    }

    private static boolean makesCycle(Dag dag, Set<Integer> merged, List<Set<Integer>> blocks) {
        Deque<Integer> pending = new ArrayDeque<>();
        merged.forEach(call -> Arrays.stream(dag.users(call))
                .filter(user -> !merged.contains(user))
                .forEach(pending::add));
        Set<Integer> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            int call = pending.pop();
            if (merged.contains(call)) {
                return true;
            } else if (seen.add(call)) {
                Arrays.stream(dag.users(call)).forEach(pending::add);
                blocks.stream().filter(block -> block.contains(call)).forEach(pending::addAll);
            }
        }
        return false;
    }
}
