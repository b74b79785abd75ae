package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.lowering.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * One call of the graph that a partitioner sees.
 *
 * @param origin the call in the file that it comes from
 * @param value what it computes, if the file describes that; null for a tuple, and for a value that only the lowering has
 * @param tensor whether it gives one tensor
 * @param inputs earlier calls by number, and inputs of the program as {@link PartitionGraph#input}; never a weight
 * @param refusal why the backend does not take it; null if it does
 */
@SuppressWarnings("ArrayRecordComponent") // lists of boxes would triple the memory of a large graph
record PartitionCall(
        String name,
        Operator operator,
        SavedCall origin,
        @Nullable SavedValue value,
        boolean tensor,
        int[] inputs,
        @Nullable Refusal refusal) {}
