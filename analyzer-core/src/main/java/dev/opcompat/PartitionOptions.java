package dev.opcompat;

import dev.opcompat.report.Partition.Partitioner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a dry run, named as Torch-TensorRT names them. Start from {@link #DEFAULTS}.
 *
 * @param lowered whether the backend has lowered the programs already, so that they are taken as they are
 * @param partitioner null for the backend's own
 * @param minBlockSize the fewest calls that an engine is built for; null for the backend's own
 * @param torchExecutedOps operators to keep out of engines, in any spelling; a name with no overload means each of them
 */
public record PartitionOptions(
        boolean lowered,
        @Nullable Partitioner partitioner,
        @Nullable Integer minBlockSize,
        List<String> torchExecutedOps,
        boolean requireFullCompilation,
        boolean assumeDynamicShapeSupport) {

    /** Each backend's own settings, on programs as they were exported. */
    public static final PartitionOptions DEFAULTS = new PartitionOptions(false, null, null, List.of(), false, false);

    /**
     * Checks the size.
     *
     * @throws OpcompatException if it is below 1
     */
    public PartitionOptions {
        if (minBlockSize != null && minBlockSize < 1) {
            throw new OpcompatException(
                    "The minimum block size is " + minBlockSize + ", but an engine holds at least 1 operator.");
        }
        torchExecutedOps = List.copyOf(torchExecutedOps);
    }
}
