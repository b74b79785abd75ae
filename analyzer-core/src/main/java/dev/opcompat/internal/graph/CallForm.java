package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a call looks like apart from where it stands. Models repeat their layers, and equal calls share one object, so a
 * stage judges and lowers each form only once.
 *
 * @param names of the arguments
 * @param values of the arguments, as {@link Call} has them
 * @param givesList whether the results are the items of a tuple or list, even if there is only one
 * @param lineage how it came about
 */
public record CallForm(
        Dialect dialect,
        Operator operator,
        List<String> names,
        List<@Nullable Object> values,
        List<@Nullable Object> results,
        boolean givesList,
        Set<Mark> marks,
        Lineage lineage) {

    /** What sets a few calls apart. */
    public enum Mark {
        /** A view through which a tensor that is read later gets changed. */
        WRITTEN,
        /** It stays though nothing reads its result. */
        PINNED,
        /** Its other arguments and its results are not known. */
        PARTIAL,
        /** Some recorded calls like the saved one were lowered to it, and others were not. */
        POSSIBLE
    }

    /**
     * What lowering knows of a call beyond its arguments.
     *
     * @param chain the operators from the saved one to this one. A kernel does not count, as it is only another name.
     * @param doubt why no recording can speak for the call; null if one may
     * @param foreseen refusals that were recorded for the call that it is lowered from
     */
    public record Lineage(List<Operator> chain, @Nullable Doubt doubt, List<Foreseen> foreseen) {
        public static Lineage saved(Operator operator) {
            return new Lineage(List.of(operator), null, List.of());
        }

        /** The operator as findings name it. */
        public Operator last() {
            return chain.get(chain.size() - 1);
        }

        /** Of a step that the call is lowered to by way of these operators. */
        public Lineage then(List<Operator> further) {
            List<Operator> longer = new ArrayList<>(chain);
            for (Operator operator : further) {
                if (!operator.equals(longer.get(longer.size() - 1))) {
                    longer.add(operator);
                }
            }
            return new Lineage(longer, null, List.of());
        }
    }

    /**
     * A refusal that is still to come.
     *
     * @param when the part of the recorded condition that the saved call meets; empty if there is none
     */
    public record Foreseen(String stage, FindingKind kind, String reason, String when, boolean uncertain) {}

    /**
     * Where one call of a form stands in its graph. The last bit of a mask stands for all further ones.
     *
     * @param used a bit for each result that is read
     * @param varying a bit for each tensor among the arguments that is not constant
     * @param channelsLast a bit for each tensor among the arguments that is
     * @param returned whether the graph returns a result
     * @param repeated whether it has several tensors among its arguments, and all are one value
     */
    public record Context(long used, long varying, long channelsLast, boolean returned, boolean repeated) {
        /** Every result is read, and every tensor is contiguous and computed at run time. */
        public static final Context PLAIN = new Context(-1, -1, 0, false, false);

        // Written out because a record's generated equals takes tens of milliseconds to link on a cold JVM.
        public boolean isSame(Context other) {
            return used == other.used
                    && varying == other.varying
                    && channelsLast == other.channelsLast
                    && returned == other.returned
                    && repeated == other.repeated;
        }

        public Context contiguous() {
            return new Context(used, varying, 0, returned, repeated);
        }
    }

    /** A call of which nothing is known but its operator and these arguments. */
    public static CallForm partial(
            Dialect dialect, Lineage lineage, List<String> names, List<@Nullable Object> values) {
        return new CallForm(dialect, lineage.last(), names, values, List.of(), false, Set.of(Mark.PARTIAL), lineage);
    }

    public boolean is(Mark mark) {
        return marks.contains(mark);
    }

    public CallForm marked(Mark mark) {
        Set<Mark> more = EnumSet.of(mark);
        more.addAll(marks);
        return withMarks(more);
    }

    public CallForm withMarks(Set<Mark> others) {
        return new CallForm(dialect, operator, names, values, results, givesList, others, lineage);
    }

    public CallForm giving(List<@Nullable Object> otherResults, boolean asList) {
        return new CallForm(dialect, operator, names, values, otherResults, asList, marks, lineage);
    }

    /** With a change to each item of its arguments and results. */
    public CallForm mapped(UnaryOperator<@Nullable Object> change) {
        return new CallForm(
                dialect, operator, names, mapped(values, change), mapped(results, change), givesList, marks, lineage);
    }

    private static List<@Nullable Object> mapped(List<@Nullable Object> items, UnaryOperator<@Nullable Object> change) {
        List<@Nullable Object> changed = new ArrayList<>(items);
        changed.replaceAll(item -> Call.mapLeaves(item, change));
        return changed;
    }

    public CallForm renamed(Dialect otherDialect, Operator otherOperator) {
        return new CallForm(otherDialect, otherOperator, names, values, results, givesList, marks, lineage);
    }

    public CallForm with(Lineage other) {
        return new CallForm(dialect, operator, names, values, results, givesList, marks, other);
    }

    public CallForm foreseeing(List<Foreseen> more) {
        List<Foreseen> all = new ArrayList<>(lineage.foreseen());
        all.addAll(more);
        return more.isEmpty() ? this : with(new Lineage(lineage.chain(), lineage.doubt(), all));
    }

    /** What the catalog says of the PyTorch operator that it is, or was last. */
    public Semantics semantics() {
        return Semantics.of(lineage.last());
    }

    /** Each tensor in it is an object of its own, so that a lowering can tell which one a term has picked. */
    public Call in(Context context) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        int[] tensors = {0};
        for (int position = 0; position < names.size(); position++) {
            arguments.put(names.get(position), Call.mapLeaves(values.get(position), leaf -> {
                if (!(leaf instanceof TensorValue tensor)) {
                    return leaf;
                }
                long bit = Call.bit(tensors[0]++);
                return tensor.placed((context.varying() & bit) == 0, (context.channelsLast() & bit) != 0);
            }));
        }
        Map<String, @Nullable Object> others = new HashMap<>();
        if (!is(Mark.PARTIAL)) {
            semantics()
                    .defaults()
                    .forEach((name, term) ->
                            others.put(name, Condition.recorded(term).value(Call.NONE)));
            others.put("written", is(Mark.WRITTEN));
            others.put("returned", context.returned());
            others.put("repeated", context.repeated());
        }
        return new Call(arguments, others, results, context.used(), is(Mark.PARTIAL));
    }
}
