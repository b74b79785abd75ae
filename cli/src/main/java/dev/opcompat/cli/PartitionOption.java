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
            description = "How TensorRT groups calls into engines: fast or global. Default: the backend's own,"
                    + " which is fast for tensorrt.")
    private @Nullable Partitioner partitioner;

    @Option(
            names = "--min-block-size",
            paramLabel = "N",
            description = "The fewest calls that an engine may have; smaller groups fall back. Default: the"
                    + " backend's own, which is 5 for tensorrt.")
    private @Nullable Integer minBlockSize;

    @Option(
            names = "--torch-executed-ops",
            paramLabel = "OPERATOR",
            split = ",",
            description = "Operators to leave in PyTorch, by the names that they have after lowering.")
    private List<String> torchExecutedOps = new ArrayList<>();

    @Option(
            names = "--assume-dynamic-shape-support",
            description = "Assume that every converter accepts dynamic shapes.")
    private boolean assumeDynamicShapeSupport;

    PartitionOptions options() {
        return PartitionOptions.DEFAULTS
                .withPartitioner(partitioner)
                .withMinBlockSize(minBlockSize)
                .withTorchExecutedOps(torchExecutedOps)
                .withAssumeDynamicShapeSupport(assumeDynamicShapeSupport);
    }
}
