package dev.opcompat.internal.lowering;

import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.program.PythonText;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks of what enters and leaves a program, or a device. */
final class BoundaryChecks {
    private BoundaryChecks() {}

    /** The settings' values are the kinds of Python constant that a program must not return. */
    static void constantOutputs(Inspection inspection) {
        List<String> refused = inspection.model().literalOutputs().stream()
                .filter(output -> inspection.settings().values().contains(kindOf(output)))
                .map(PythonText::of)
                .toList();
        if (!refused.isEmpty()) {
            inspection.report(
                    SavedCall.named("output", Inspection.RETURN, Location.UNKNOWN),
                    FindingKind.CONSTANT_OUTPUT,
                    Severity.BLOCKED,
                    false,
                    "The program returns " + String.join(", ", refused)
                            + ", and the backend cannot return a Python constant.",
                    "Leave it out of what forward returns, or wrap it in torch.tensor.");
        }
    }

    private static String kindOf(Argument output) {
        if (output instanceof Argument.Int) {
            return "int";
        } else if (output instanceof Argument.Real) {
            return "float";
        } else if (output instanceof Argument.Bool) {
            return "bool";
        } else if (output instanceof Argument.Text) {
            return "string";
        }
        return output instanceof Argument.None ? "none" : "value";
    }

    /** An input keeps its order from call to call, where a weight is copied into the usual one. */
    static void unusualStrides(Inspection inspection) {
        for (SavedValue input : inspection.model().functional().inputs()) {
            ValueType.Order order = input.order();
            if (!input.isWeight() && order != ValueType.Order.CONTIGUOUS && order != ValueType.Order.CHANNELS_LAST) {
                inspection.report(
                        SavedCall.named(input.name(), Inspection.INPUT, Location.UNKNOWN),
                        FindingKind.KERNEL_REFUSES,
                        Severity.BLOCKED,
                        true,
                        input.name()
                                + " is neither contiguous nor channels-last, and many kernels refuse such a tensor.",
                        "Export with an example input that is contiguous.");
            }
        }
    }

    /**
     * The settings' values are the device types that the backend computes on. It leaves out a call that moves a tensor
     * to another device, and all that is computed there from it. A program that was exported on one device is taken to
     * be moved as a whole.
     */
    static void deviceTransfers(Inspection inspection) {
        OperationGraph graph = inspection.live();
        BitSet moved = new BitSet();
        for (Operation operation : graph.operations()) {
            String device = operation.results().length == 0
                    ? null
                    : deviceOf(graph, operation.results()[0]);
            if (device == null || inspection.settings().values().contains(device)) {
                continue;
            }
            boolean isMoved = Arrays.stream(operation.operands())
                    .filter(value -> !graph.isConstant(value))
                    .anyMatch(value -> moved.get(value)
                            || !device.equals(Objects.requireNonNullElse(deviceOf(graph, value), device)));
            if (isMoved) {
                Arrays.stream(operation.results()).filter(value -> value >= 0).forEach(moved::set);
                inspection.refuse(
                        operation.origin(),
                        FindingKind.CONDITION_NOT_MET,
                        "It gives a tensor that the program has moved to the device " + device
                                + ", where the backend does not compute.",
                        "Move the result after the model has run, and not inside forward.");
            }
        }
    }

    private static @Nullable String deviceOf(OperationGraph graph, int value) {
        SavedValue saved = graph.saved(value);
        return saved != null && saved.type() instanceof ValueType.Tensor tensor ? tensor.device() : null;
    }
}
