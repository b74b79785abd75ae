package dev.opcompat.internal.lowering;

import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.program.Size;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A lowering, worked out for one form of call: its steps have their dtypes, shapes and arguments. */
public sealed interface Expansion {
    /** The same call under another operator, or with refusals that are still to come. */
    record Renamed(CallForm form) implements Expansion {}

    /**
     * Other calls in its place.
     *
     * @param returns where each of the call's results comes from
     * @param unread the positions of the arguments whose elements it does not read
     * @param mentioned by the position of an argument, the items of it that the steps read
     */
    record Steps(List<Step> steps, List<Operand> returns, Set<Integer> unread, Map<Integer, BitSet> mentioned)
            implements Expansion {
        Steps(List<Step> steps, List<Operand> returns, Set<Integer> unread) {
            this(steps, returns, unread, mentionedIn(steps));
        }

        /** Whether a step reads this item of an argument, or none needs to. */
        boolean accountsFor(int position, int item) {
            BitSet items = mentioned.get(position);
            return (items != null && items.get(item)) || unread.contains(position);
        }

        private static Map<Integer, BitSet> mentionedIn(List<Step> steps) {
            Map<Integer, BitSet> mentioned = new HashMap<>();
            for (Step step : steps) {
                for (List<Operand> operands : step.inputs()) {
                    for (Operand operand : operands) {
                        if (operand instanceof Argument argument) {
                            mentioned
                                    .computeIfAbsent(argument.position(), unused -> new BitSet())
                                    .set(argument.item());
                        }
                    }
                }
            }
            return mentioned;
        }
    }

    /** One lowered call, with the operands in each of its arguments. One that is only possible is joined to nothing. */
    record Step(CallForm form, List<List<Operand>> inputs, boolean joined) {}

    /** Where a value comes from. */
    sealed interface Operand {}

    /** An item in an argument of the lowered call. */
    record Argument(int position, int item) implements Operand {}

    /** A result of an earlier step. */
    record Result(int step, int index) implements Operand {}

    /** A size that is known only when the program runs, and that no argument holds. */
    record DynamicSize(Size.Symbolic size) implements Operand {}

    /** An operand that no call computes. */
    enum Other implements Operand {
        LITERAL,
        /** A tensor that the backend computes ahead of time. */
        CONSTANT,
        /** A result that the recorded call left unused. */
        UNRECORDED
    }
}
