package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;

/**
 * What one backend does with each operator of a set.
 *
 * @param opset {@code aten}, {@code prims}, {@code python}, or the path of the user's list
 * @param operators sorted, each once
 */
public record Coverage(String backend, String opset, List<Entry> operators) {
    public Coverage {
        operators = List.copyOf(operators);
    }

    /** As in Torch-TensorRT's coverage tool. An operator with both a decomposition and a converter is lowered. */
    public enum Status {
        CONVERTED,
        LEGACY_CONVERTED,
        LOWERED,
        FALLBACK
    }

    /**
     * One operator.
     *
     * @param schema such as {@code aten.abs(Tensor self) -> Tensor}; empty if PyTorch has none for it
     * @param support what the status leaves out: a converter may have conditions, and a lowering may fail
     * @param lowersTo every operator that some call is lowered to
     * @param limits the calls that the backend does not take, without the {@link Explanation.Limit#rare} limits
     */
    public record Entry(
            Operator operator,
            String schema,
            Status status,
            Explanation.Support support,
            List<Operator> lowersTo,
            List<Explanation.Limit> limits) {

        public Entry {
            lowersTo = List.copyOf(lowersTo);
            limits = List.copyOf(limits);
        }

        /** Whether the status says that the backend takes it, and yet some or all calls fail. */
        public boolean hasCaveat() {
            return status != Status.FALLBACK
                    && (support == Explanation.Support.CONDITIONAL || support == Explanation.Support.UNSUPPORTED);
        }
    }

    public int count(Status status) {
        return (int)
                operators.stream().filter(entry -> entry.status() == status).count();
    }

    /** From 0 to 1. The shares of the four statuses add up to 1, unless the set is empty. */
    public double share(Status status) {
        return operators.isEmpty() ? 0 : (double) count(status) / operators.size();
    }
}
