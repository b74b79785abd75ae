package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;
import java.util.stream.IntStream;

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
     * @param limits the calls that the backend does not take, complex-valued ones aside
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

    /**
     * The operators whose status or support is not the same on all the backends: for each, its entry on every one.
     *
     * @throws IllegalArgumentException if they are not about the same operators
     */
    public static List<List<Entry>> differences(List<Coverage> coverages) {
        if (coverages.stream().map(Coverage::members).distinct().count() > 1) {
            throw new IllegalArgumentException("Only coverages of one operator set can be compared");
        }
        int size = coverages.isEmpty() ? 0 : coverages.get(0).operators().size();
        return IntStream.range(0, size)
                .mapToObj(index -> coverages.stream()
                        .map(each -> each.operators().get(index))
                        .toList())
                .filter(entries -> entries.stream()
                        .anyMatch(entry -> entry.status() != entries.get(0).status()
                                || entry.support() != entries.get(0).support()))
                .toList();
    }

    private List<Operator> members() {
        return operators.stream().map(Entry::operator).toList();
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
