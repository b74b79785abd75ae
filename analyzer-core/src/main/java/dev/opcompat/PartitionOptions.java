package dev.opcompat;

import dev.opcompat.report.Partition.Partitioner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a dry run, named as Torch-TensorRT names them. Start from {@link #DEFAULTS}. Instances are immutable. */
public final class PartitionOptions {
    /** Each backend's own settings, on programs as they were exported. */
    public static final PartitionOptions DEFAULTS = new PartitionOptions(false, null, null, List.of(), false, false);

    private final boolean lowered;
    private final @Nullable Partitioner partitioner;
    private final @Nullable Integer minBlockSize;
    private final List<String> torchExecutedOps;
    private final boolean requireFullCompilation;
    private final boolean assumeDynamicShapeSupport;

    private PartitionOptions(
            boolean lowered,
            @Nullable Partitioner partitioner,
            @Nullable Integer minBlockSize,
            List<String> torchExecutedOps,
            boolean requireFullCompilation,
            boolean assumeDynamicShapeSupport) {
        this.lowered = lowered;
        this.partitioner = partitioner;
        this.minBlockSize = minBlockSize;
        this.torchExecutedOps = List.copyOf(torchExecutedOps);
        this.requireFullCompilation = requireFullCompilation;
        this.assumeDynamicShapeSupport = assumeDynamicShapeSupport;
    }

    /** Whether the backend has lowered the programs already, so that they are taken as they are. */
    public PartitionOptions withLowered(boolean lowered) {
        return new PartitionOptions(
                lowered,
                partitioner,
                minBlockSize,
                torchExecutedOps,
                requireFullCompilation,
                assumeDynamicShapeSupport);
    }

    /** The way to group supported calls; null for the backend's own. */
    public PartitionOptions withPartitioner(@Nullable Partitioner partitioner) {
        return new PartitionOptions(
                lowered,
                partitioner,
                minBlockSize,
                torchExecutedOps,
                requireFullCompilation,
                assumeDynamicShapeSupport);
    }

    /**
     * The fewest calls that an engine is built for; null for the backend's own.
     *
     * @throws OpcompatException if it is below 1
     */
    public PartitionOptions withMinBlockSize(@Nullable Integer minBlockSize) {
        if (minBlockSize != null && minBlockSize < 1) {
            throw new OpcompatException(
                    "The minimum block size is " + minBlockSize + ", but an engine holds at least 1 operator.");
        }
        return new PartitionOptions(
                lowered,
                partitioner,
                minBlockSize,
                torchExecutedOps,
                requireFullCompilation,
                assumeDynamicShapeSupport);
    }

    /** Operators to keep out of engines, in any spelling. A name with no overload means each of them. */
    public PartitionOptions withTorchExecutedOps(List<String> torchExecutedOps) {
        return new PartitionOptions(
                lowered,
                partitioner,
                minBlockSize,
                torchExecutedOps,
                requireFullCompilation,
                assumeDynamicShapeSupport);
    }

    /** Whether an unsupported call is a problem. With none, the minimum block size does not apply. */
    public PartitionOptions withRequireFullCompilation(boolean requireFullCompilation) {
        return new PartitionOptions(
                lowered,
                partitioner,
                minBlockSize,
                torchExecutedOps,
                requireFullCompilation,
                assumeDynamicShapeSupport);
    }

    /** Whether every converter is taken to accept dynamic shapes. */
    public PartitionOptions withAssumeDynamicShapeSupport(boolean assumeDynamicShapeSupport) {
        return new PartitionOptions(
                lowered,
                partitioner,
                minBlockSize,
                torchExecutedOps,
                requireFullCompilation,
                assumeDynamicShapeSupport);
    }

    public boolean lowered() {
        return lowered;
    }

    public @Nullable Partitioner partitioner() {
        return partitioner;
    }

    public @Nullable Integer minBlockSize() {
        return minBlockSize;
    }

    public List<String> torchExecutedOps() {
        return torchExecutedOps;
    }

    public boolean requireFullCompilation() {
        return requireFullCompilation;
    }

    public boolean assumeDynamicShapeSupport() {
        return assumeDynamicShapeSupport;
    }
}
