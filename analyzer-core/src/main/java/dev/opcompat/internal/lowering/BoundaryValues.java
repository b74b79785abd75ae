package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.profile.StageSettings;
import dev.opcompat.internal.program.Expression;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the values that enter and leave a program against a condition. The settings' values say which: {@code input},
 * {@code weight} or {@code output}.
 *
 * <p>The condition reads the value as {@code self}. It may also ask whether the program changes it ({@code written}),
 * whether its dimensions lie in memory in another order than their own ({@code reordered}), and whether one of its
 * sizes is an expression of others ({@code derived}). With {@code warns}, the backend fixes the value's sizes.
 * Otherwise it refuses the program.
 */
final class BoundaryValues {
    private final Inspection inspection;
    private final StageSettings.Check settings;
    private final OperationGraph graph;
    private final Condition when;
    private final IdentityHashMap<ValueType, Boolean> unwritten = new IdentityHashMap<>();
    private final Map<Integer, Location> firstMentions = new HashMap<>();

    private BoundaryValues(Inspection inspection) {
        this.inspection = inspection;
        this.settings = inspection.settings();
        this.graph = inspection.model().asSaved();
        this.when = Condition.recorded(settings.when());
    }

    static void check(Inspection inspection) {
        new BoundaryValues(inspection).run();
    }

    private void run() {
        ModelGraph model = inspection.model();
        for (int value = 0; value < graph.inputs().size(); value++) {
            SavedValue input = graph.inputs().get(value);
            if (settings.values().contains(input.isWeight() ? "weight" : "input")
                    && matches(input.type(), model.writers().containsKey(value))) {
                report(input.name(), Inspection.INPUT, firstMentionOf(value));
            }
        }
        if (settings.values().contains("input") && matches(null, false)) {
            model.literalInputs().forEach(name -> report(name, Inspection.INPUT, Location.UNKNOWN));
        }
        for (int value : settings.values().contains("output") ? graph.outputs() : new int[0]) {
            SavedValue output = graph.saved(value);
            if (output != null && matches(output.type(), false)) {
                report(output.name(), Inspection.RETURN, firstMentionOf(value));
            }
        }
    }

    /** Thousands of weights have a few types. */
    private boolean matches(@Nullable ValueType type, boolean isWritten) {
        return (type == null || isWritten)
                ? when.holds(callFor(type, isWritten))
                : unwritten.computeIfAbsent(type, unused -> when.holds(callFor(type, false)));
    }

    private static Call callFor(@Nullable ValueType type, boolean isWritten) {
        if (!(type instanceof ValueType.Tensor tensor)) {
            return Call.NONE;
        }
        boolean isDerived = tensor.sizes().stream()
                .anyMatch(size -> size instanceof Size.Symbolic it && it.expression() instanceof Expression.Call);
        boolean isReordered = tensor.order() != ValueType.Order.CONTIGUOUS;
        return Call.NONE.with(Map.of(
                "self", TensorValue.of(tensor),
                "written", isWritten,
                "reordered", isReordered,
                "derived", isDerived));
    }

    /** The line that computes a result, or that first reads an input. */
    private Location firstMentionOf(int value) {
        if (firstMentions.isEmpty()) {
            for (Operation operation : graph.operations()) {
                Location location = operation.origin().node().location();
                IntStream.concat(Arrays.stream(operation.operands()), Arrays.stream(operation.results()))
                        .forEach(each -> firstMentions.putIfAbsent(each, location));
            }
        }
        return firstMentions.getOrDefault(value, Location.UNKNOWN);
    }

    private void report(String name, Operator operator, Location location) {
        inspection.report(
                SavedCall.named(name, operator, location),
                settings.warns() ? FindingKind.FROZEN_SIZE : FindingKind.CONVERTER_FAILS,
                settings.warns() ? Severity.WARNING : Severity.BLOCKED,
                settings.uncertain(),
                settings.reason(),
                settings.advice());
    }
}
