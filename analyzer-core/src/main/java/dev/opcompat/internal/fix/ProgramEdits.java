package dev.opcompat.internal.fix;

import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What the recipes that edit a whole program do to its graph. Each goes by the name of its Python function. */
final class ProgramEdits {
    private ProgramEdits() {}

    /** Empty if the edit would change nothing, or would change what the program computes. */
    static Optional<ModelGraph> apply(String function, ModelGraph model) {
        List<SavedValue> inputs = model.asSaved().inputs();
        return switch (function) {
            case "constants_as_buffers" ->
                Optional.of(model)
                        .filter(unused -> inputs.stream().anyMatch(each -> each.role() == Signature.InputRole.CONSTANT))
                        .map(each -> each.mapped(graph -> graph.withInputs(ProgramEdits::asBuffer)));
            case "contiguous_inputs" ->
                Optional.of(model)
                        .filter(unused ->
                                inputs.stream().anyMatch(each -> each.order() == ValueType.Order.CHANNELS_LAST))
                        .filter(unused -> !changesStridedInput(model))
                        .map(each -> each.mapped(ProgramEdits::contiguous));
            default -> throw new IllegalStateException("No edit is called " + function);
        };
    }

    /** An input that the program writes to cannot be copied: the write would go to the copy. */
    static boolean changesStridedInput(ModelGraph model) {
        return model.writers().keySet().stream()
                .anyMatch(input -> model.asSaved().inputs().get(input).order() != ValueType.Order.CONTIGUOUS);
    }

    private static SavedValue asBuffer(SavedValue input) {
        return input.role() == Signature.InputRole.CONSTANT
                ? new SavedValue(input.name(), input.type(), Signature.InputRole.BUFFER)
                : input;
    }

    private static OperationGraph contiguous(OperationGraph graph) {
        OperationGraph.Builder next = graph.next();
        IntStream.range(0, graph.inputs().size()).forEach(input -> next.setChannelsLast(input, false));
        next.forgetLayouts();
        graph.operations().forEach(next::add);
        return next.build(graph.outputs());
    }
}
