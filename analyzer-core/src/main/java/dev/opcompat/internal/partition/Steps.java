package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.assess.Outcome;
import dev.opcompat.internal.assess.Refusal;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Lowering.FromArgument;
import dev.opcompat.internal.profile.Lowering.FromStep;
import dev.opcompat.internal.profile.Lowering.Source;
import dev.opcompat.internal.profile.Lowering.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the steps that one saved call is lowered to. */
final class Steps {
    private static final Set<String> GIVE_NUMBERS = Set.of("item", "_local_scalar_dense", "is_nonzero", "equal");

    private final Dataflow flow;
    private final LoweredGraph.Builder graph;
    private final SharedSizes sizes;
    private final Site site;
    private final Outcome outcome;
    private final Lowering lowering;
    private final int[][] arguments;
    private final int[] references;
    private int added;
    private int sizesRead;

    /** The arguments are references, in the order of the saved call's. */
    Steps(Dataflow flow, LoweredGraph.Builder graph, SharedSizes sizes, Site site, Outcome outcome, int[][] arguments) {
        this.flow = flow;
        this.graph = graph;
        this.sizes = sizes;
        this.site = site;
        this.outcome = outcome;
        this.lowering = outcome.lowering();
        this.arguments = arguments;
        this.references = new int[lowering.steps().size()];
    }

    /** Gives the reference to each result of the saved call. */
    int[] add(List<Refusal> refusals) {
        int[] results = new int[site.results().length];
        boolean repeats = lowering.repeatedFrom() < references.length;
        addSteps(0, lowering.repeatedFrom(), -1, refusals);
        for (int position = 0; position < results.length; position++) {
            if (repeats) {
                addSteps(lowering.repeatedFrom(), references.length, position, refusals);
            }
            results[position] = result(position);
        }
        for (Refusal refusal : refusals) {
            if (!lowering.operators().contains(refusal.operator())) {
                addUnforeseen(refusal, results);
            }
        }
        return results;
    }

    /** The position is that of the result which these steps are repeated for; -1 if they serve all. */
    private void addSteps(int from, int to, int position, List<Refusal> refusals) {
        for (int index = from; index < to; index++) {
            references[index] = outcome.liveSteps().get(index)
                    ? addStep(index, valueOf(index, position), refusals)
                    : LoweredGraph.CONSTANT;
        }
    }

    private int addStep(int index, int value, List<Refusal> refusals) {
        Step step = lowering.steps().get(index);
        int[] inputs = index == references.length - 1 ? unmentionedArguments() : new int[0];
        for (Source source : step.inputs()) {
            inputs = Lowerer.concat(inputs, referencesTo(source));
        }
        Operator operator = step.operator();
        boolean tensor = value >= 0 ? Lowerer.isTensor(flow, value) : !givesNumber(operator) && !givesTuple(index);
        boolean whole = value >= 0 && site.results().length == 1;
        String name = whole ? site.node().name() : value >= 0 ? flow.name(value) : nextName();
        LoweredCall call =
                new LoweredCall(name, operator, site.node(), value, tensor, inputs, find(refusals, operator));
        if (SharedSizes.isRead(operator) && value < 0) {
            return sizes.read(call, site, sizesRead++);
        }
        return givesNumber(operator) && operator.isPython() && value < 0 ? sizes.computed(call) : graph.add(call);
    }

    /** The saved value that a step computes; -1 if there is none. */
    private int valueOf(int index, int position) {
        int[] results = site.results();
        int last = position < 0
                ? Math.min(results.length, Math.max(1, lowering.results().size())) - 1
                : position;
        for (int each = Math.max(position, 0); each <= last; each++) {
            if (lowering.result(each) instanceof FromStep step && step.index() == index) {
                return results[each];
            }
        }
        return -1;
    }

    /** This call may have a symbolic size or an optional tensor that the recorded one lacked. The last step reads it. */
    private int[] unmentionedArguments() {
        int[] inputs = new int[0];
        for (int position = 0; position < arguments.length; position++) {
            boolean read = (outcome.readArguments() & Call.bit(position)) != 0;
            if (read && !lowering.mentions(site.form().names().get(position))) {
                inputs = Lowerer.concat(inputs, arguments[position]);
            }
        }
        return inputs;
    }

    private int[] referencesTo(Source source) {
        if (source instanceof FromStep step) {
            return new int[] {references[step.index()]};
        }
        int position =
                source instanceof FromArgument argument ? site.form().names().indexOf(argument.name()) : -1;
        return position < 0 ? new int[0] : arguments[position];
    }

    private int result(int position) {
        Source source = lowering.result(position);
        boolean passesOn = source == Lowering.Nowhere.UNRECORDED && !lowering.kept() && arguments.length > 0;
        int[] candidates = passesOn ? arguments[0] : referencesTo(source);
        return candidates.length == 0 ? LoweredGraph.CONSTANT : candidates[Math.min(position, candidates.length - 1)];
    }

    /** A failure may name an operator that the predicted steps lack. It is put behind them. */
    private void addUnforeseen(Refusal refusal, int[] results) {
        int[] inputs = Lowerer.concat(results, Lowerer.concat(arguments));
        int value = results.length == 1 ? site.results()[0] : -1;
        LoweredCall call = new LoweredCall(nextName(), refusal.operator(), site.node(), value, true, inputs, refusal);
        Arrays.fill(results, graph.add(call));
    }

    private String nextName() {
        return site.node().name() + "/" + ++added;
    }

    private boolean givesTuple(int index) {
        for (Step later : lowering.steps().subList(index + 1, references.length)) {
            if (later.operator().equals(Operator.GETITEM)
                    && !later.inputs().isEmpty()
                    && later.inputs().get(0) instanceof FromStep tuple
                    && tuple.index() == index) {
                return true;
            }
        }
        return false;
    }

    private static boolean givesNumber(Operator operator) {
        return operator.isPython()
                ? !operator.equals(Operator.GETITEM)
                : operator.name().startsWith("sym_") || GIVE_NUMBERS.contains(operator.name());
    }

    private static @Nullable Refusal find(List<Refusal> refusals, Operator operator) {
        for (Refusal refusal : refusals) {
            if (refusal.operator().equals(operator)) {
                return refusal;
            }
        }
        return null;
    }
}
