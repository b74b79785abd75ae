package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Refusal;
import dev.opcompat.internal.program.Node;
import org.jspecify.annotations.Nullable;

/**
 * One call of the graph that a partitioner sees.
 *
 * @param saved the call in the file that it comes from
 * @param value the saved value that it computes; -1 for a tuple, and for a value that only the lowering has
 * @param tensor whether it gives one tensor
 * @param inputs earlier calls by number, and inputs of the program as {@link LoweredGraph#input}; never a weight
 * @param refusal why the backend does not take it; null if it does
 */
@SuppressWarnings("ArrayRecordComponent") // lists of boxes would triple the memory of a large graph
record LoweredCall(
        String name,
        Operator operator,
        Node saved,
        int value,
        boolean tensor,
        int[] inputs,
        @Nullable Refusal refusal) {

    LoweredCall withInputs(int[] others) {
        return new LoweredCall(name, operator, saved, value, tensor, others, refusal);
    }
}
