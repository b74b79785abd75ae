package dev.opcompat.cli;

import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Partition.Partitioner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings of every command that partitions programs. */
final class PartitionOption {
    @Option(
            names = "--partitioner",
            paramLabel = "NAME",
            description = "fast or global. Default: the backend's, which is fast for tensorrt.")
    private @Nullable Partitioner partitioner;

    @Option(
            names = "--min-block-size",
            paramLabel = "N",
            description = "The fewest operators in an engine. Default: the backend's, which is 5 for tensorrt.")
    private @Nullable Integer minBlockSize;

    @Option(
            names = "--torch-executed-ops",
            paramLabel = "OPERATOR",
            split = ",",
            description = "Operators to keep out of engines, as they are called after lowering.")
    private List<String> torchExecutedOps = new ArrayList<>();

    @Option(names = "--assume-dynamic-shape-support", description = "Take every converter to accept dynamic shapes.")
    private boolean assumeDynamicShapeSupport;

    PartitionOptions options() {
        return PartitionOptions.DEFAULTS
                .withPartitioner(partitioner)
                .withMinBlockSize(minBlockSize)
                .withTorchExecutedOps(torchExecutedOps)
                .withAssumeDynamicShapeSupport(assumeDynamicShapeSupport);
    }
}
