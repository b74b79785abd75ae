package dev.opcompat.internal.partition;

import dev.opcompat.internal.partition.Blocks.Block;
import dev.opcompat.report.Partition.BlockSize;
import dev.opcompat.report.Partition.Recommendation;
import dev.opcompat.report.Partition.Segmentation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;

/** What other minimum block sizes would give. */
final class BlockSizes {
    private BlockSizes() {}

    /** The result changes only just above each block's size. */
    static List<BlockSize> sweep(Blocks blocks) {
        List<Block> bySize = new ArrayList<>(blocks.engines(1));
        bySize.sort(Comparator.comparingInt(Block::size));
        List<BlockSize> ranges = new ArrayList<>();
        int calls = blocks.callsInEngines(1);
        int from = 1;
        for (int index = 0; index < bySize.size(); index++) {
            Block block = bySize.get(index);
            if (block.size() >= from) {
                ranges.add(new BlockSize(from, block.size(), bySize.size() - index, calls));
                from = block.size() + 1;
            }
            calls -= block.calls().length;
        }
        return ranges;
    }

    /**
     * The sizes of the largest, the average and the smallest engine. They are sizes as the partitioner counts them, so
     * that each setting really gives the engines that it promises.
     */
    static List<Recommendation> recommendations(Blocks blocks, int minBlockSize) {
        IntSummaryStatistics sizes =
                blocks.engines(minBlockSize).stream().mapToInt(Block::size).summaryStatistics();
        if (sizes.getCount() == 0) {
            return List.of();
        }
        List<Recommendation> all = new ArrayList<>();
        all.add(recommend(blocks, Segmentation.MINIMAL, sizes.getMax()));
        int average = (int) Math.ceil(sizes.getAverage());
        if (average != sizes.getMax()) {
            all.add(recommend(blocks, Segmentation.MODERATE, average));
        }
        all.add(recommend(blocks, Segmentation.CURRENT, sizes.getMin()));
        return all;
    }

    private static Recommendation recommend(Blocks blocks, Segmentation segmentation, int size) {
        return new Recommendation(segmentation, size, blocks.engines(size).size());
    }
}
