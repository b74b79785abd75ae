package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * PyTorch's decomposition of fused attention lays the result out in memory with the sequence outermost, unlike the
 * kernel that was traced. A later view that was valid when it was saved may then be impossible, and lowering raises.
 */
final class AttentionViews {
    private static final String REASON =
            "Lowering lays the result of the attention before it out in another order, which cannot be viewed in this shape.";
    private static final String ADVICE =
            "Call .clone(memory_format=torch.contiguous_format) just before it. Export drops a"
                    + " .contiguous() there, as the result looks contiguous already.";

    private record Layouts(Strides saved, Strides lowered) {}

    private final Inspection inspection;

    private AttentionViews(Inspection inspection) {
        this.inspection = inspection;
    }

    /**
     * The settings' condition says when PyTorch fuses an operator in the role {@code attention}. Of those that it
     * {@code reshapes} with, some it {@code breaks}; others it {@code swaps} or {@code permutes} dimensions with, and
     * some {@code keepsOrder}.
     */
    static void check(Inspection inspection) {
        new AttentionViews(inspection).follow(inspection.model().asSaved());
    }

    private void follow(OperationGraph graph) {
        Map<Integer, Layouts> followed = new HashMap<>();
        Map<Operator, Boolean> isAttention = new HashMap<>();
        for (Operation operation : graph.operations()) {
            operation.bodies().forEach(this::follow);
            boolean isUnary = operation.results().length == 1
                    && operation.inputs().length > 0
                    && operation.inputs()[0].length == 1;
            SavedValue saved = isUnary ? graph.saved(operation.results()[0]) : null;
            if (saved == null || !(saved.type() instanceof ValueType.Tensor result)) {
                continue;
            }
            Layouts before = followed.isEmpty() ? null : followed.get(operation.inputs()[0][0]);
            Layouts after = isAttention.computeIfAbsent(operation.operator(), each -> inspection.is("attention", each))
                    ? ofAttention(operation.form(), result)
                    : before == null ? null : after(operation, before, exampleSizes(result));
            if (after != null) {
                followed.put(operation.results()[0], after);
            }
        }
    }

    private @Nullable Layouts ofAttention(CallForm form, ValueType.Tensor result) {
        List<Long> sizes = exampleSizes(result);
        if (sizes.size() != 4
                || !Condition.recorded(inspection.settings().when()).holds(form.in(CallForm.Context.PLAIN))) {
            return null;
        }
        List<Integer> saved = result.order() == ValueType.Order.HEADS_INNER ? List.of(0, 2, 1, 3) : List.of(0, 1, 2, 3);
        return new Layouts(Strides.dense(sizes, saved), Strides.dense(sizes, List.of(2, 0, 1, 3)));
    }

    /** Null where the result gets memory of its own, in the usual order. */
    private @Nullable Layouts after(Operation operation, Layouts before, List<Long> sizes) {
        Operator operator = operation.operator();
        if (sizes.isEmpty()) {
            return null;
        }
        if (inspection.is("reshapes", operator)) {
            Strides saved = before.saved().viewedAs(sizes);
            Strides lowered = before.lowered().viewedAs(sizes);
            if (saved != null && lowered == null && inspection.is("breaks", operator)) {
                inspection.refuse(operation.origin(), FindingKind.LOWERING_FAILS, REASON, ADVICE);
            }
            return saved == null || lowered == null ? null : new Layouts(saved, lowered);
        }
        List<Integer> dims =
                permutationOf(operation.form(), before.saved().sizes().size());
        if (dims != null) {
            return new Layouts(before.saved().permuted(dims), before.lowered().permuted(dims));
        }
        return inspection.is("keepsOrder", operator)
                        && sizes.equals(before.saved().sizes())
                ? before
                : null;
    }

    private @Nullable List<Integer> permutationOf(CallForm form, int rank) {
        boolean permutes = inspection.is("permutes", form.operator());
        List<@Nullable Object> rest = form.values().subList(1, form.values().size());
        List<?> given = permutes && rest.size() == 1 && rest.get(0) instanceof List<?> list ? list : rest;
        List<Integer> dims = new ArrayList<>();
        for (Object dim : given) {
            if (!(dim instanceof Long number)) {
                return null;
            }
            dims.add(Math.floorMod(number, rank));
        }
        if (inspection.is("swaps", form.operator()) && dims.size() == 2) {
            List<Integer> swapped = new ArrayList<>();
            for (int dim = 0; dim < rank; dim++) {
                swapped.add(dim);
            }
            Collections.swap(swapped, dims.get(0), dims.get(1));
            return swapped;
        }
        return permutes && dims.size() == rank ? dims : null;
    }

    /** Empty if the tensor has no elements, or a size that depends on data. */
    private static List<Long> exampleSizes(ValueType.Tensor tensor) {
        List<Long> sizes = new ArrayList<>();
        for (Size size : tensor.sizes()) {
            Long example = size instanceof Size.Static fixed ? (Long) fixed.value() : ((Size.Symbolic) size).hint();
            if (example == null || example < 1) {
                return List.of();
            }
            sizes.add(example);
        }
        return sizes;
    }
}
