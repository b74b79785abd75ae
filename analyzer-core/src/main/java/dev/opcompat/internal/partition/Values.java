package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow;
import dev.opcompat.internal.assess.Refusal;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which lowered call holds each saved value at this point of the program.
 *
 * <p>Backends make a graph functional first. After an in-place call, readers of the changed tensor read that call's
 * result, and readers of another view of the same memory read a copy with the change written back into it.
 */
final class Values {
    private static final Operator VIEW = Operator.aten("view");
    private static final Map<String, Operator> WRITE_BACKS = Map.of(
            "select", Operator.aten("select_scatter"),
            "slice", Operator.aten("slice_scatter"),
            "narrow", Operator.aten("slice_scatter"),
            "diagonal", Operator.aten("diagonal_scatter"));

    /** The latest change to some memory, and the tensor it was made through. */
    private record Write(Node node, int tensor) {}

    private final Profile profile;
    private final Dataflow flow;
    private final LoweredGraph.Builder graph;
    private final int[] references;

    /** For the result of an in-place call, the tensor that it changed; for any other value, itself. */
    private final int[] tensorOf;

    /** The value that owns the memory. */
    private final int[] ownerOf;

    private final @Nullable Write[] latestByOwner;
    private final @Nullable Write[] seenByTensor;
    private final Map<Integer, Refusal> writeBackRefusals = new HashMap<>();
    private final Map<Integer, Operator> inverses = new HashMap<>();
    private int writeBacks;

    Values(Dataflow flow, Profile profile, LoweredGraph.Builder graph) {
        this.profile = profile;
        this.flow = flow;
        this.graph = graph;
        references = new int[flow.valueCount()];
        Arrays.setAll(references, this::initially);
        tensorOf = new int[flow.valueCount()];
        Arrays.setAll(tensorOf, value -> value);
        ownerOf = tensorOf.clone();
        latestByOwner = new Write[flow.valueCount()];
        seenByTensor = new Write[flow.valueCount()];
    }

    private int initially(int value) {
        return value < flow.inputCount() && !flow.isWeight(value) ? LoweredGraph.input(value) : LoweredGraph.CONSTANT;
    }

    void define(int value, int reference) {
        references[value] = reference;
    }

    /** Notes that a value shares the memory of an earlier one. */
    void view(int value, int base, Operator operator) {
        inverses.put(value, WRITE_BACKS.getOrDefault(operator.name(), VIEW));
        ownerOf[value] = ownerOf[base];
        seenByTensor[value] = latestByOwner[ownerOf[base]];
    }

    /** Notes that the backend cannot write a change back through this view. */
    void refuseWriteBack(int view, Refusal refusal) {
        writeBackRefusals.put(view, refusal);
    }

    /** Notes that a value is just another name for the tensor that its call changed. */
    void rename(int result, int changed) {
        tensorOf[result] = tensorOf[changed];
        ownerOf[result] = ownerOf[changed];
    }

    void write(Node node, int changed, int reference) {
        int tensor = tensorOf[changed];
        references[tensor] = reference;
        seenByTensor[tensor] = new Write(node, tensor);
        latestByOwner[ownerOf[tensor]] = seenByTensor[tensor];
    }

    boolean isWritten(int value) {
        return latestByOwner[ownerOf[value]] != null;
    }

    @SuppressWarnings("ReferenceEquality") // the same write, not an equal one
    int read(int value) {
        int tensor = tensorOf[value];
        Write latest = latestByOwner[ownerOf[tensor]];
        if (latest != null && latest != seenByTensor[tensor]) {
            seenByTensor[tensor] = latest;
            references[tensor] = writeBack(latest, tensor);
        }
        return references[tensor];
    }

    int[] read(int[] values) {
        int[] read = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            read[i] = read(values[i]);
        }
        return read;
    }

    private int writeBack(Write write, int tensor) {
        int[] inputs = {references[tensor], references[write.tensor()]};
        if (inputs[0] == LoweredGraph.CONSTANT && inputs[1] == LoweredGraph.CONSTANT) {
            return LoweredGraph.CONSTANT;
        }
        Refusal refusal = writeBackRefusals.get(write.tensor());
        List<Operator> steps =
                refusal != null ? List.of(refusal.operator()) : stepsOf(inverses.getOrDefault(write.tensor(), VIEW));
        int changed = inputs[1];
        for (Operator step : steps.subList(0, steps.size() - 1)) {
            changed = graph.add(
                    new LoweredCall(nextName(tensor), step, write.node(), -1, true, new int[] {changed}, null));
        }
        Operator last = steps.get(steps.size() - 1);
        inputs[1] = changed;
        return graph.add(new LoweredCall(nextName(tensor), last, write.node(), tensor, true, inputs, refusal));
    }

    /** The operators of the usual lowering, since there is no saved call to choose one by. */
    private List<Operator> stepsOf(Operator writeBack) {
        List<Lowering> lowerings = profile.rule(writeBack).lowerings();
        List<Operator> steps = List.copyOf(lowerings.get(lowerings.size() - 1).operators());
        return steps.isEmpty() ? List.of(writeBack) : steps;
    }

    private String nextName(int tensor) {
        return flow.name(tensor) + "/written" + ++writeBacks;
    }
}
