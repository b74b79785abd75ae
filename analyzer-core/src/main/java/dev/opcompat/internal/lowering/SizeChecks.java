package dev.opcompat.internal.lowering;

import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.program.Range;
import dev.opcompat.internal.program.Size;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** Checks of the sizes that a backend which plans its memory ahead of time cannot work with. */
final class SizeChecks {
    private SizeChecks() {}

    /**
     * With {@code warns}, the backend takes the example's size as the bound. Otherwise it refuses the program, unless
     * tracing an operator in the role {@code mayBound} happens to give the size one.
     */
    static void unboundedInputs(Inspection inspection) {
        List<String> inputs = inspection.model().functional().inputs().stream()
                .filter(input ->
                        input.sizes().stream().anyMatch(size -> size.range().max() == null))
                .map(SavedValue::name)
                .toList();
        boolean warns = inspection.settings().warns();
        boolean mayBeBounded = !inputs.isEmpty()
                && inspection.live().operations().stream().anyMatch(each -> inspection.is("mayBound", each.operator()));
        String consequence = warns
                ? "memory is planned for the example input, and a larger one fails on the device."
                : "no memory can be planned for it"
                        + (mayBeBounded ? ", unless tracing one of the layers happens to give it one." : ".");
        for (String input : inputs) {
            inspection.report(
                    SavedCall.named(input, Inspection.INPUT, Location.UNKNOWN),
                    FindingKind.UNBOUNDED_SIZE,
                    warns ? Severity.WARNING : Severity.BLOCKED,
                    mayBeBounded,
                    "A size of " + input + " has no upper bound, so " + consequence,
                    "Give the dimension a max, as in torch.export.Dim(\"batch\", max=8).");
        }
    }

    static void unboundedResults(Inspection inspection) {
        forEachSource(
                inspection.live(),
                (range, dim) -> range.max() == null,
                call -> inspection.refuse(
                        call,
                        FindingKind.UNBOUNDED_SIZE,
                        "The size of its result depends on data and has no upper bound, so no memory can be planned for it.",
                        "Bound the size in the model, as in torch._check(count <= 1000), and give every dynamic dimension a max."));
    }

    /** A tensor's order in memory is found by sorting its strides, and such a size is a factor of some. */
    static void emptyInnerSizes(Inspection inspection) {
        forEachSource(
                inspection.live(),
                (range, dim) -> dim > 0 && (range.min() == null || range.min() < 1),
                call -> inspection.refuse(
                        call,
                        FindingKind.LOWERING_FAILS,
                        "An inner size of its result depends on data and may be 0, so lowering cannot tell its order in memory.",
                        "Promise that it is not empty, as in torch._check(count >= 1), or make it the first dimension."));
    }

    /** The calls at which such a size from data starts; those that only hand it on are not to blame. */
    private static void forEachSource(
            OperationGraph graph, BiPredicate<Range, Integer> isFaulty, Consumer<SavedCall> action) {
        for (Operation operation : graph.operations()) {
            if (isIn(operation.results(), graph, isFaulty) && !isIn(operation.operands(), graph, isFaulty)) {
                action.accept(operation.origin());
            }
            operation.bodies().forEach(body -> forEachSource(body.withoutDeadCode(false), isFaulty, action));
        }
    }

    private static boolean isIn(int[] values, OperationGraph graph, BiPredicate<Range, Integer> isFaulty) {
        for (int value : values) {
            SavedValue saved = graph.saved(value);
            List<Size> sizes = saved == null ? List.of() : saved.sizes();
            for (int dim = 0; dim < sizes.size(); dim++) {
                if (sizes.get(dim) instanceof Size.Symbolic size
                        && size.hint() == null
                        && isFaulty.test(size.range(), dim)) {
                    return true;
                }
            }
        }
        return false;
    }
}
