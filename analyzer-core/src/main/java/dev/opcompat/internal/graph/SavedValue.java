package dev.opcompat.internal.graph;

import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that the file names.
 *
 * @param type null if the file does not describe it
 * @param role who supplies it, if it is an input of the main graph
 */
public record SavedValue(String name, @Nullable ValueType type, Signature.@Nullable InputRole role) {
    public boolean isWeight() {
        return role != null && role.isWeight();
    }

    public ValueType.Order order() {
        return type instanceof ValueType.Tensor tensor ? tensor.order() : ValueType.Order.CONTIGUOUS;
    }

    /** None unless it is a tensor. */
    public List<Size> sizes() {
        return type instanceof ValueType.Tensor tensor ? tensor.sizes() : List.of();
    }
}
