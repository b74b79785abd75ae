package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.CallJudge;
import dev.opcompat.internal.assess.Dataflow;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.assess.Judgement;
import dev.opcompat.internal.assess.Outcome;
import dev.opcompat.internal.assess.Refusal;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.ValueType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the graph that a backend partitions, from what its profile says of each saved call. */
final class Lowerer {
    private final Dataflow flow;
    private final CallJudge judge;
    private final Judgement judgement;
    private final LoweredGraph.Builder graph = new LoweredGraph.Builder();
    private final Values values;
    private final SharedSizes sizes;

    private Lowerer(Dataflow flow, CallJudge judge) {
        this.flow = flow;
        this.judge = judge;
        this.judgement = Judgement.of(flow, judge);
        this.values = new Values(flow, judge.profile(), graph);
        this.sizes = new SharedSizes(flow, graph);
    }

    /** If the judge does not lower, this is the saved graph with the getitems that are used. */
    static LoweredGraph lower(Dataflow flow, CallJudge judge) {
        return new Lowerer(flow, judge).build();
    }

    private LoweredGraph build() {
        for (int index = 0; index < flow.sites().size(); index++) {
            Outcome outcome = judgement.outcome(index);
            if (outcome != null) {
                add(flow.sites().get(index), outcome);
            }
        }
        for (int output : flow.outputs()) {
            graph.output(values.read(output));
        }
        for (int input = 0; input < flow.inputCount(); input++) {
            if (values.isWritten(input)) {
                graph.output(values.read(input));
            }
        }
        return graph.build(flow);
    }

    private void add(Site site, Outcome outcome) {
        int[][] arguments = new int[site.inputs().length][];
        for (int position = 0; position < arguments.length; position++) {
            arguments[position] = values.read(site.inputs()[position]);
        }
        List<Refusal> refusals = setWriteBacksAside(site, outcome);
        int first = graph.size();
        int[] results;
        if (outcome.lowering().kept() && outcome.remains()) {
            results = addWhole(site, outcome, concat(arguments), refusals.isEmpty() ? null : refusals.get(0));
        } else if (!outcome.remains() && !refusals.isEmpty()) {
            results = addWhole(site, outcome, concat(arguments), refusals.get(0));
        } else {
            results = new Steps(flow, graph, sizes, site, outcome, arguments).add(refusals);
        }
        for (int position = 0; position < results.length; position++) {
            if (site.results()[position] >= 0) {
                values.define(site.results()[position], results[position]);
            }
        }
        boolean hasEffect =
                outcome.rule().isImpure() && judge.profile().traits().keepsSideEffects();
        if (graph.size() > first && (!judge.lowers() || hasEffect)) {
            graph.keep(outcome.lowering().kept() ? first : graph.size() - 1);
        }
        if (judge.lowers()) {
            trackMemory(site, outcome, results, graph.size() > first ? graph.size() - 1 : LoweredGraph.CONSTANT);
        }
    }

    /** What a backend refuses only of a view that gets written to is the copying back, which comes after the write. */
    private List<Refusal> setWriteBacksAside(Site site, Outcome outcome) {
        if (!judge.lowers()
                || !outcome.setting().written()
                || outcome.rule().facts().views() == null) {
            return outcome.refusals();
        }
        for (Refusal refusal : outcome.refusals()) {
            for (int result : isOfTheCall(refusal, outcome) ? new int[0] : site.results()) {
                values.refuseWriteBack(result, refusal);
            }
        }
        return outcome.refusals().stream()
                .filter(refusal -> isOfTheCall(refusal, outcome))
                .toList();
    }

    private static boolean isOfTheCall(Refusal refusal, Outcome outcome) {
        return refusal.operator().equals(outcome.deciding().operator())
                || outcome.lowering().operators().contains(refusal.operator());
    }

    /** Adds the call as one, with a getitem for each result of a tuple. */
    private int[] addWhole(Site site, Outcome outcome, int[] inputs, @Nullable Refusal refusal) {
        Node node = site.node();
        Operator operator = refusal == null ? outcome.deciding().operator() : refusal.operator();
        boolean tuple = node.result() instanceof Argument.Items;
        int value = tuple || site.results().length == 0 ? -1 : site.results()[0];
        LoweredCall call = new LoweredCall(node.name(), operator, node, value, isTensor(flow, value), inputs, refusal);
        int whole = judge.lowers() && SharedSizes.isRead(operator) ? sizes.saved(call) : graph.add(call);
        int[] results = new int[site.results().length];
        for (int position = 0; position < results.length; position++) {
            int result = site.results()[position];
            results[position] = !tuple || result < 0 ? whole : graph.add(getitem(node, whole, result));
        }
        return results;
    }

    private LoweredCall getitem(Node node, int tuple, int value) {
        boolean tensor = isTensor(flow, value);
        return new LoweredCall(flow.name(value), Operator.GETITEM, node, value, tensor, new int[] {tuple}, null);
    }

    private void trackMemory(Site site, Outcome outcome, int[] results, int lastCall) {
        List<String> mutates = outcome.rule().facts().mutates();
        int returned = results.length == 1 ? site.results()[0] : -1;
        for (String argument : mutates) {
            int position = site.form().names().indexOf(argument);
            for (int changed : position < 0 ? new int[0] : site.inputs()[position]) {
                boolean isReturned =
                        returned >= 0 && judgement.viewOf(returned) >= 0 && argument.equals(mutates.get(0));
                values.write(site.node(), changed, isReturned ? results[0] : lastCall);
                if (isReturned) {
                    values.rename(returned, changed);
                }
            }
        }
        for (int result : mutates.isEmpty() ? site.results() : new int[0]) {
            if (result >= 0 && judgement.viewOf(result) >= 0) {
                values.view(result, judgement.viewOf(result), site.node().operator());
            }
        }
    }

    static boolean isTensor(Dataflow flow, int value) {
        return value >= 0 && flow.type(value) instanceof ValueType.Tensor;
    }

    static int[] concat(int[]... parts) {
        int[] all = new int[0];
        for (int[] part : parts) {
            all = Arrays.copyOf(all, all.length + part.length);
            System.arraycopy(part, 0, all, all.length - part.length, part.length);
        }
        return all;
    }
}
