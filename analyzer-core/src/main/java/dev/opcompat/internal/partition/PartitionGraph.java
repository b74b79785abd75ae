package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.Operation.Standing;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.internal.profile.StageSettings;
import dev.opcompat.internal.program.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A lowered graph as a partitioner has it: each result that is read off a tuple is a call of its own, and constants are
 * left out, as engines hold them. A reference to a value is a call's number or an {@link #input}.
 *
 * @param inputs of the program
 * @param outputs the calls whose results leave the program, or a body
 */
record PartitionGraph(List<SavedValue> inputs, List<PartitionCall> calls, BitSet outputs, Dag dag) {
    private static final int CONSTANT = Integer.MIN_VALUE;

    /** Turns the number of one of the program's inputs into a reference, and back. */
    static int input(int value) {
        return ~value;
    }

    static PartitionGraph of(LoweredGraph lowered, Stage converting) {
        Builder builder = new Builder(lowered, converting.settings());
        builder.add(lowered.offered());
        return new PartitionGraph(lowered.offered().inputs(), builder.calls, builder.outputs, builder.dag());
    }

    private static final class Builder {
        private final LoweredGraph lowered;
        private final StageSettings settings;
        private final List<PartitionCall> calls = new ArrayList<>();
        private final BitSet outputs = new BitSet();
        private final Map<SavedCall, Integer> unnamed = new HashMap<>();
        private final IdentityHashMap<Operation, List<Integer>> groups = new IdentityHashMap<>();

        Builder(LoweredGraph lowered, StageSettings settings) {
            this.lowered = lowered;
            this.settings = settings;
        }

        void add(OperationGraph graph) {
            int[] references = new int[graph.valueCount()];
            Arrays.fill(references, CONSTANT);
            for (int input = 0; input < graph.inputs().size(); input++) {
                references[input] = graph.inputs().get(input).isWeight() ? CONSTANT : input(input);
            }
            BitSet read = graph.readValues();
            for (Operation operation : graph.operations()) {
                int first = calls.size();
                add(operation, graph, references, read);
                Operation leader = lowered.leaders().get(operation);
                for (int call = first; leader != null && call < calls.size(); call++) {
                    groups.computeIfAbsent(leader, unused -> new ArrayList<>()).add(call);
                }
            }
            for (int output : graph.outputs()) {
                if (references[output] >= 0) {
                    outputs.set(references[output]);
                }
            }
        }

        private void add(Operation operation, OperationGraph graph, int[] references, BitSet read) {
            CallForm form = operation.form();
            int[] inputs = Arrays.stream(operation.operands())
                    .map(value -> references[value])
                    .filter(reference -> reference != CONSTANT)
                    .toArray();
            Refusal refusal = refusalOf(operation).orElse(null);
            boolean isIgnored =
                    !settings.ignores().isEmpty() && refusal == null && operation.standing() == Standing.OPEN;
            int[] results = operation.results();
            int whole = inputs.length == 0 ? CONSTANT : inputs[0];
            if (!isIgnored && !(form.is(CallForm.Mark.POSSIBLE) && results.length == 0)) {
                SavedValue value = form.givesList() || results.length == 0 ? null : graph.saved(results[0]);
                boolean isTensor = !form.givesList() && givesTensor(form, 0, value);
                whole = add(new PartitionCall(
                        nameOf(operation, value),
                        form.lineage().last(),
                        operation.origin(),
                        value,
                        isTensor,
                        inputs,
                        refusal));
            }
            for (int position = 0; position < results.length; position++) {
                int result = results[position];
                if (result >= 0 && form.givesList() && read.get(result) && !isIgnored) {
                    SavedValue value = graph.saved(result);
                    String name = value == null ? nextName(operation.origin()) : value.name();
                    references[result] = add(new PartitionCall(
                            name,
                            Operator.GETITEM,
                            operation.origin(),
                            value,
                            givesTensor(form, position, value),
                            new int[] {whole},
                            null));
                } else if (result >= 0) {
                    references[result] = whole;
                }
            }
        }

        /** An engine holds a branch or a loop only with all that is inside it. */
        private Optional<Refusal> refusalOf(Operation operation) {
            return lowered.refusals()
                    .apply(operation)
                    .or(() -> operation.bodies().stream()
                            .flatMap(body -> body.operations().stream())
                            .flatMap(inner -> refusalOf(inner).stream())
                            .findFirst());
        }

        private static boolean givesTensor(CallForm form, int position, @Nullable SavedValue value) {
            return position < form.results().size()
                    ? form.results().get(position) instanceof TensorValue
                    : value != null && value.type() instanceof ValueType.Tensor;
        }

        private String nameOf(Operation operation, @Nullable SavedValue value) {
            boolean isWhole = operation.form().lineage().chain().size() == 1
                    && (operation.form().givesList() || operation.results().length == 0);
            return value != null
                    ? value.name()
                    : isWhole ? operation.origin().node().name() : nextName(operation.origin());
        }

        private String nextName(SavedCall origin) {
            return origin.node().name() + "/" + unnamed.merge(origin, 1, Integer::sum);
        }

        private int add(PartitionCall call) {
            calls.add(call);
            return calls.size() - 1;
        }

        Dag dag() {
            int[][] inputs = new int[calls.size()][];
            BitSet tensors = new BitSet();
            BitSet getitems = new BitSet();
            for (int index = 0; index < inputs.length; index++) {
                PartitionCall call = calls.get(index);
                inputs[index] =
                        Arrays.stream(call.inputs()).filter(input -> input >= 0).toArray();
                tensors.set(index, call.tensor());
                getitems.set(index, call.operator().equals(Operator.GETITEM) && inputs[index].length == 1);
            }
            return new Dag(inputs, tensors, getitems, List.copyOf(groups.values()));
        }
    }
}
