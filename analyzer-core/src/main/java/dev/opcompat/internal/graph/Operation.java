package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * One call in an {@link OperationGraph}.
 *
 * @param inputs for each argument, the value of each item in it, with -1 for a literal; empty if all are literals.
 *     Further rows hold values that it depends on in a way that is not known.
 * @param results the value of each result; -1 for one that is None. Further ones are the new contents of arguments
 *     that it changes.
 * @param bodies its branches or loop bodies
 */
@SuppressWarnings("ArrayRecordComponent") // lists of boxes would triple the memory of a large graph
public record Operation(
        CallForm form,
        int[][] inputs,
        int[] results,
        List<OperationGraph> bodies,
        SavedCall origin,
        Standing standing) {

    /** Whether later stages still meet it. */
    public enum Standing {
        OPEN,
        /** A delegate has taken it, with all that remains to be done to it. */
        DELEGATED,
        /** A stage has refused it, or nobody knows what becomes of it. */
        STOPPED
    }

    public Operation(CallForm form, int[][] inputs, int[] results, SavedCall origin) {
        this(form, inputs, results, List.of(), origin, Standing.OPEN);
    }

    public Operator operator() {
        return form.operator();
    }

    /** The values in an argument; none if the call leaves it out. */
    public int[] valuesOf(String argument) {
        int position = form.names().indexOf(argument);
        return position < 0 || position >= inputs.length ? new int[0] : inputs[position];
    }

    /** Every value that it reads, in order. */
    public int[] operands() {
        int count = 0;
        for (int[] argument : inputs) {
            count += argument.length;
        }
        int[] operands = new int[count];
        count = 0;
        for (int[] argument : inputs) {
            for (int value : argument) {
                if (value >= 0) {
                    operands[count++] = value;
                }
            }
        }
        return count == operands.length ? operands : Arrays.copyOf(operands, count);
    }

    /** For each input of one of its bodies, the value that it passes in, or -1. Those are its last operands. */
    public int[] passedTo(OperationGraph body) {
        int[] operands = operands();
        int[] passed = new int[body.inputs().size()];
        int first = operands.length - passed.length;
        Arrays.setAll(passed, input -> first + input < 0 ? -1 : operands[first + input]);
        return passed;
    }

    /** Itself if no value changes. */
    public Operation reading(IntUnaryOperator replacement) {
        int[][] others = inputs;
        boolean changed = false;
        for (int position = 0; position < inputs.length; position++) {
            for (int item = 0; item < inputs[position].length; item++) {
                int value = inputs[position][item];
                int other = value < 0 ? value : replacement.applyAsInt(value);
                if (other != value && !changed) {
                    others = Arrays.stream(inputs).map(int[]::clone).toArray(int[][]::new);
                    changed = true;
                }
                if (other != value) {
                    others[position][item] = other;
                }
            }
        }
        return changed ? new Operation(form, others, results, bodies, origin, standing) : this;
    }

    public Operation with(CallForm other) {
        return new Operation(other, inputs, results, bodies, origin, standing);
    }

    public Operation with(Standing other) {
        return new Operation(form, inputs, results, bodies, origin, other);
    }

    public Operation withBodies(List<OperationGraph> others) {
        return new Operation(form, inputs, results, others, origin, standing);
    }

    /** Itself if it has no bodies. */
    public Operation withBodiesMapped(UnaryOperator<OperationGraph> change) {
        return bodies.isEmpty() ? this : withBodies(bodies.stream().map(change).toList());
    }

    public Operation giving(int[] others) {
        return new Operation(form, inputs, others, bodies, origin, standing);
    }
}
