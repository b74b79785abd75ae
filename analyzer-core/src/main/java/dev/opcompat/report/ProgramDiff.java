package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;

/**
 * Two versions of one program. Operators are sorted by name, and nested graphs count.
 *
 * @param backends the backends that both sides were judged on
 * @param warnings changes to the findings that hold on every backend
 * @param changedCounts the operators that both call, but not equally often
 * @param renamed whether the two were paired for want of an earlier model of the same name. Names also differ if the
 *     user chose the earlier file, or gave other folders for the two sides.
 */
public record ProgramDiff(
        Snapshot before,
        Snapshot after,
        List<BackendDiff> backends,
        List<FindingChange> warnings,
        List<SignatureChange> signature,
        List<Operator> onlyInBefore,
        List<Operator> onlyInAfter,
        List<CountChange> changedCounts,
        List<WeightChange> weights,
        boolean renamed) {

    public ProgramDiff {
        backends = List.copyOf(backends);
        warnings = List.copyOf(warnings);
        signature = List.copyOf(signature);
        onlyInBefore = List.copyOf(onlyInBefore);
        onlyInAfter = List.copyOf(onlyInAfter);
        changedCounts = List.copyOf(changedCounts);
        weights = List.copyOf(weights);
    }

    /** Of a model that was not renamed. */
    public ProgramDiff(
            Snapshot before,
            Snapshot after,
            List<BackendDiff> backends,
            List<FindingChange> warnings,
            List<SignatureChange> signature,
            List<Operator> onlyInBefore,
            List<Operator> onlyInAfter,
            List<CountChange> changedCounts,
            List<WeightChange> weights) {
        this(before, after, backends, warnings, signature, onlyInBefore, onlyInAfter, changedCounts, weights, false);
    }

    /** Whether the program changed. What another profile changed does not count. */
    public boolean changed() {
        return renamed
                || backends.stream().anyMatch(BackendDiff::changedByModel)
                || !warnings.isEmpty()
                || !signature.isEmpty()
                || !onlyInBefore.isEmpty()
                || !onlyInAfter.isEmpty()
                || !changedCounts.isEmpty()
                || !weights.isEmpty();
    }

    /** The backends that the later side was judged on and the earlier one was not. */
    public List<Snapshot.OnBackend> withoutBaseline() {
        return after.backends().stream()
                .filter(backend -> backends.stream()
                        .noneMatch(diff -> diff.after().backend().equals(backend.backend())))
                .toList();
    }

    /** How often an operator is called on each side. */
    public record CountChange(Operator operator, int before, int after) {}

    /**
     * The stored tensors of one sort and dtype on each side.
     *
     * @param group {@code parameters}, {@code buffers} or {@code constants}
     */
    public record WeightChange(
            String group, String dtype, long elementsBefore, long elementsAfter, long bytesBefore, long bytesAfter) {}
}
