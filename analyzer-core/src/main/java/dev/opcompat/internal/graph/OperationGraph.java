package dev.opcompat.internal.graph;

import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.program.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Calls in execution order, with their values numbered: first the graph's inputs, then the other values that the file
 * names, then those that lowering adds. A value keeps its number from stage to stage.
 */
public final class OperationGraph {
    private final List<SavedValue> saved;
    private final int inputCount;
    private final List<Operation> operations;
    private final int valueCount;
    private final int[] outputs;
    private final BitSet retained;
    private final BitSet constants;
    private final BitSet unfoldable;
    private final BitSet channelsLast;

    private OperationGraph(Builder from, List<Operation> operations, int[] outputs) {
        this.saved = from.saved;
        this.inputCount = from.inputCount;
        this.operations = Collections.unmodifiableList(operations);
        this.valueCount = from.valueCount;
        this.outputs = outputs;
        this.retained = from.retained;
        this.constants = from.constants;
        this.unfoldable = from.unfoldable;
        this.channelsLast = from.channelsLast;
    }

    public List<Operation> operations() {
        return operations;
    }

    /** Those of nested graphs too, each after the call that holds it. */
    public void forEachOperation(Consumer<Operation> action) {
        for (Operation operation : operations) {
            action.accept(operation);
            for (OperationGraph body : operation.bodies()) {
                body.forEachOperation(action);
            }
        }
    }

    public int valueCount() {
        return valueCount;
    }

    /** The inputs are the values from 0 on. */
    public List<SavedValue> inputs() {
        return saved.subList(0, inputCount);
    }

    public int[] outputs() {
        return outputs.clone();
    }

    /** Null for a value that only the lowering has. */
    public @Nullable SavedValue saved(int value) {
        return value >= 0 && value < saved.size() ? saved.get(value) : null;
    }

    public boolean isConstant(int value) {
        return constants.get(value);
    }

    /** Of two graphs that were made from one: whether neither has a call or a value that the other lacks. */
    boolean isSameAs(OperationGraph other) {
        return valueCount == other.valueCount
                && Arrays.equals(outputs, other.outputs)
                && retained.equals(other.retained)
                && constants.equals(other.constants)
                && operations.equals(other.operations);
    }

    /** The values that a call reads, that the graph returns, or that are computed though nothing reads them. */
    public BitSet readValues() {
        BitSet read = roots();
        for (Operation operation : operations) {
            markOperands(operation, read);
        }
        return read;
    }

    /** Without the calls that nothing needs. Random ones stay if asked, as FX takes them for side effects. */
    public OperationGraph withoutDeadCode(boolean keepsRandom) {
        return live(keepsRandom).graph();
    }

    /** A graph without dead code, and the values that it reads. */
    public record Live(OperationGraph graph, BitSet read) {}

    /** As {@link #withoutDeadCode}, which finds the values that are read on its way. */
    public Live live(boolean keepsRandom) {
        BitSet read = roots();
        BitSet dead = new BitSet();
        for (int index = operations.size() - 1; index >= 0; index--) {
            Operation operation = operations.get(index);
            boolean isLive = operation.results().length == 0 || operation.form().is(CallForm.Mark.PINNED);
            for (int result : operation.results()) {
                isLive |= result >= 0 && read.get(result);
            }
            if (isLive || (keepsRandom && operation.form().semantics().random())) {
                markOperands(operation, read);
            } else {
                dead.set(index);
            }
        }
        return new Live(dead.isEmpty() ? this : without(dead), read);
    }

    private OperationGraph without(BitSet positions) {
        List<Operation> others = new ArrayList<>(operations.size());
        for (int at = positions.nextClearBit(0); at < operations.size(); at = positions.nextClearBit(at + 1)) {
            others.add(operations.get(at));
        }
        return withOperations(others);
    }

    /** The calls up to a position of the file. What the later ones need of them is computed though nothing reads it. */
    public OperationGraph upTo(int position) {
        Builder builder = next();
        BitSet needed = live(true).read();
        for (Operation operation : operations) {
            if (operation.origin().position() > position && operation.bodies().isEmpty()) {
                break;
            }
            builder.add(operation);
            Arrays.stream(operation.results())
                    .filter(value -> value >= 0 && needed.get(value))
                    .forEach(builder::retain);
        }
        return builder.build(outputs);
    }

    /** The same values, with other calls that compute them. */
    public OperationGraph withOperations(List<Operation> others) {
        return new OperationGraph(next(), others, outputs);
    }

    /** The same calls, with the inputs described otherwise. */
    public OperationGraph withInputs(UnaryOperator<SavedValue> change) {
        Builder builder = next();
        builder.saved = new ArrayList<>(saved);
        builder.saved.subList(0, inputCount).replaceAll(change);
        return new OperationGraph(builder, operations, outputs);
    }

    private BitSet roots() {
        BitSet roots = (BitSet) retained.clone();
        for (int output : outputs) {
            roots.set(output);
        }
        return roots;
    }

    private static void markOperands(Operation operation, BitSet read) {
        for (int[] argument : operation.inputs()) {
            for (int value : argument) {
                if (value >= 0) {
                    read.set(value);
                }
            }
        }
    }

    /** Starts the next graph: it has this one's values, and no calls yet. */
    public Builder next() {
        Builder builder = new Builder(saved, inputCount);
        builder.valueCount = valueCount;
        builder.retained.or(retained);
        builder.constants.or(constants);
        builder.unfoldable.or(unfoldable);
        builder.channelsLast.or(channelsLast);
        return builder;
    }

    /** Collects a graph in execution order. */
    public static final class Builder {
        private List<SavedValue> saved;
        private int inputCount;
        private final List<Operation> operations = new ArrayList<>();
        private final BitSet retained = new BitSet();
        private final BitSet constants = new BitSet();
        private final BitSet unfoldable = new BitSet();
        private final BitSet channelsLast = new BitSet();
        private final Map<Integer, Integer> replaced = new HashMap<>();
        private int valueCount;
        private boolean ownsSaved;

        /** The list's first values are the inputs. */
        Builder(List<SavedValue> saved, int inputCount) {
            this.saved = saved;
            this.inputCount = inputCount;
            this.valueCount = saved.size();
        }

        /** All values with names come before the others. */
        int define(SavedValue value) {
            saved = ownsSaved ? saved : new ArrayList<>(saved);
            ownsSaved = true;
            saved.add(value);
            channelsLast.set(valueCount, value.order() == ValueType.Order.CHANNELS_LAST);
            return valueCount++;
        }

        /** The values so far are the graph's inputs. */
        void endInputs() {
            inputCount = valueCount;
        }

        SavedValue saved(int value) {
            return saved.get(value);
        }

        public int newValue() {
            return valueCount++;
        }

        public int newConstant() {
            constants.set(valueCount);
            return valueCount++;
        }

        public void add(Operation operation) {
            operations.add(operation);
        }

        List<Operation> operations() {
            return operations;
        }

        /** From here on, whatever read the value reads another. */
        public void replace(int value, int other) {
            replaced.put(value, other);
            if (retained.get(value)) {
                retained.set(other);
            }
        }

        /** The call with the replacements so far. */
        public Operation updated(Operation operation) {
            return replaced.isEmpty() ? operation : operation.reading(this::current);
        }

        private int current(int value) {
            return replaced.getOrDefault(value, value);
        }

        /** Keeps what computes the value, though nothing may read it. */
        public void retain(int value) {
            retained.set(value);
        }

        public boolean isConstant(int value) {
            return constants.get(value);
        }

        public void setConstant(int value) {
            constants.set(value, !unfoldable.get(value));
        }

        /** A call may write a run-time value into its memory, so it is never a constant. */
        void setUnfoldable(int value) {
            unfoldable.set(value);
            constants.clear(value);
        }

        public boolean isChannelsLast(int value) {
            return channelsLast.get(value);
        }

        public void setChannelsLast(int value, boolean isSo) {
            channelsLast.set(value, isSo);
        }

        /** Leaves only the inputs with the layout that they were saved with. */
        public void forgetLayouts() {
            channelsLast.clear(inputCount, Math.max(inputCount, valueCount));
        }

        /** Where a call stands, given the values that are read and those that are returned. */
        public CallForm.Context contextOf(Operation operation, BitSet read, BitSet returned) {
            long varying = 0;
            long last = 0;
            int tensors = 0;
            int same = -1;
            List<@Nullable Object> values = operation.form().values();
            for (int position = 0; position < Math.min(values.size(), operation.inputs().length); position++) {
                int[] items = operation.inputs()[position];
                Object value = values.get(position);
                List<?> leaves = items.length > 0 && value instanceof List ? Call.leaves(value) : null;
                for (int item = 0; item < items.length && item < (leaves == null ? 1 : leaves.size()); item++) {
                    if ((leaves == null ? value : leaves.get(item)) instanceof TensorValue) {
                        same = tensors == 0 || same == items[item] ? items[item] : -1;
                        long bit = Call.bit(tensors++);
                        varying |= items[item] >= 0 && constants.get(items[item]) ? 0 : bit;
                        last |= items[item] >= 0 && channelsLast.get(items[item]) ? bit : 0;
                    }
                }
            }
            long used = 0;
            boolean isReturned = false;
            for (int position = 0; position < operation.results().length; position++) {
                int result = operation.results()[position];
                used |= result >= 0 && read.get(result) ? Call.bit(position) : 0;
                isReturned |= result >= 0 && returned.get(result);
            }
            return new CallForm.Context(used, varying, last, isReturned, tensors > 1 && same >= 0);
        }

        public OperationGraph build(int[] outputs) {
            return new OperationGraph(
                    this, operations, Arrays.stream(outputs).map(this::current).toArray());
        }
    }
}
