/**
 * The dry run. Start at {@link dev.opcompat.internal.partition.Forecaster}.
 *
 * <pre>
 * LoweredGraph ─▶ PartitionGraph ─Fast- or GlobalPartitioner─▶ Blocks ─Segments, BlockSizes─▶ Partition
 * </pre>
 *
 * The partitioners see only a {@code Dag} and the set of its supported calls.
 */
@NullMarked
package dev.opcompat.internal.partition;

import org.jspecify.annotations.NullMarked;
