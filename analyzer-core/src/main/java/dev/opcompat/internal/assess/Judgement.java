package dev.opcompat.internal.assess;

import dev.opcompat.internal.assess.CallForm.Setting;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.profile.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One backend's {@link Outcome} for every call of a graph that is not dead code. */
public final class Judgement {
    private final Dataflow flow;
    private final Memo memo;
    private final List<Site> sites;
    private final @Nullable Outcome[] outcomes;

    private final Aliases aliases;

    /** The outcomes so far, by form, shared with nested graphs. */
    private static final class Memo {
        final CallJudge judge;
        final List<Rule> rules = new ArrayList<>();
        final List<List<Outcome>> outcomes = new ArrayList<>();

        Memo(CallJudge judge, List<CallForm> forms) {
            this.judge = judge;
            for (CallForm form : forms) {
                rules.add(judge.profile().rule(form.operator()));
                outcomes.add(new ArrayList<>(1));
            }
        }

        Outcome outcome(CallForm form, long used, long constant, boolean written) {
            List<Outcome> known = outcomes.get(form.index());
            for (Outcome outcome : known) {
                Setting setting = outcome.setting();
                if (setting.used() == used && setting.constant() == constant && setting.written() == written) {
                    return outcome;
                }
            }
            known.add(judge.judge(form, new Setting(used, constant, written)));
            return known.get(known.size() - 1);
        }
    }

    private Judgement(Dataflow flow, Memo memo) {
        this.flow = flow;
        this.memo = memo;
        this.sites = flow.sites();
        this.outcomes = new Outcome[sites.size()];
        this.aliases = new Aliases(flow, memo.rules);
        // Which results are read decides a lowering, and the lowering then decides which arguments are still read.
        judgeAll(readValues());
        readValues();
    }

    public static Judgement of(Dataflow flow, CallJudge judge) {
        return new Judgement(flow, new Memo(judge, flow.forms()));
    }

    public Dataflow flow() {
        return flow;
    }

    /** Null for dead code. In a graph that is taken as it is, no call is dead. */
    public @Nullable Outcome outcome(int siteIndex) {
        return outcomes[siteIndex];
    }

    /** The value whose memory this one shares, as a view or as the result of an in-place call; -1 if there is none. */
    public int viewOf(int value) {
        return aliases.viewOf(value);
    }

    /** Whether the call writes into an input or a weight of the graph. */
    boolean changesAnInput(Site site) {
        for (int changed : Aliases.changedBy(site, facts(site))) {
            if (aliases.owner(changed) < flow.inputCount()) {
                return true;
            }
        }
        return false;
    }

    /** The same backend's judgement of a branch or loop body. */
    public Judgement ofBody(Dataflow body) {
        return new Judgement(body, memo);
    }

    private Rule.Facts facts(Site site) {
        return memo.rules.get(site.form().index()).facts();
    }

    /** Walks back from the outputs. A call that has an outcome loses it if nothing needs the call. */
    private boolean[] readValues() {
        boolean[] read = new boolean[flow.valueCount()];
        for (int output : flow.outputs()) {
            read[output] = true;
        }
        for (int index = sites.size() - 1; index >= 0; index--) {
            Site site = sites.get(index);
            Outcome outcome = outcomes[index];
            if (!isLive(site, read)) {
                outcomes[index] = null;
                continue;
            }
            long arguments = outcome != null ? outcome.readArguments() : readsOperands(site) ? -1 : 0;
            for (int position = 0; position < site.inputs().length; position++) {
                for (int value : site.inputs()[position]) {
                    read[value] |= (arguments & Call.bit(position)) != 0;
                }
            }
        }
        return read;
    }

    private boolean isLive(Site site, boolean[] read) {
        Rule.Facts facts = facts(site);
        return bits(site.results(), read) != 0
                || site.results().length == 0
                || !facts.mutates().isEmpty()
                || site.form().isCustom()
                || !memo.judge.lowers()
                || (facts.random() && memo.judge.profile().traits().keepsSideEffects());
    }

    private boolean readsOperands(Site site) {
        return site.results().length > 0
                || memo.outcome(site.form(), 0, 0, false).readArguments() != 0;
    }

    private void judgeAll(boolean[] read) {
        boolean[] constant = new boolean[flow.valueCount()];
        for (int input = 0; input < flow.inputCount(); input++) {
            // State that the program updates differs from run to run, even before this run's update.
            constant[input] = flow.isWeight(input) && !flow.isDeclaredChanged(input) && !aliases.isChanged(input);
        }
        for (int index = 0; index < sites.size(); index++) {
            Site site = sites.get(index);
            if (!isLive(site, read)) {
                continue;
            }
            long used = bits(site.results(), read);
            long constantArguments = constantArguments(site, constant);
            Outcome outcome = memo.outcome(site.form(), used, constantArguments, aliases.isWrittenThrough(site));
            outcomes[index] = !outcome.refusals().isEmpty() && fusesWithPrevious(index) ? outcome.fused() : outcome;
            for (int position = 0; position < site.results().length; position++) {
                if (site.results()[position] >= 0) {
                    constant[site.results()[position]] = (outcome.constantResults() & Call.bit(position)) != 0;
                }
            }
            if (outcome.constantResults() == 0) {
                // A run-time value gets into this memory, and so into every view of it. Weights are settled above.
                for (int changed : Aliases.maybeChangedBy(site, facts(site))) {
                    constant[aliases.owner(changed)] &= aliases.owner(changed) < flow.inputCount();
                }
            }
        }
    }

    /** Whether the call is the last to read the layer just before it, which the backend takes and merges it into. */
    private boolean fusesWithPrevious(int index) {
        Site site = sites.get(index);
        Outcome previous = index == 0 ? null : outcomes[index - 1];
        if (previous == null || !previous.refusals().isEmpty()) {
            return false;
        }
        Site layer = sites.get(index - 1);
        return facts(site).fusesAfter().contains(layer.form().operator().name())
                && layer.results().length == 1
                && layer.results()[0] >= 0
                && Arrays.equals(site.valuesOf("input"), layer.results())
                && !flow.outlives(layer.results()[0], index);
    }

    private long constantArguments(Site site, boolean[] constant) {
        long varying = 0;
        for (int position = 0; position < site.inputs().length; position++) {
            for (int value : site.inputs()[position]) {
                varying |= constant[value] && constant[aliases.owner(value)] ? 0 : Call.bit(position);
            }
        }
        return ~varying;
    }

    private static long bits(int[] values, boolean[] flags) {
        long bits = 0;
        for (int position = 0; position < values.length; position++) {
            bits |= values[position] >= 0 && flags[values[position]] ? Call.bit(position) : 0;
        }
        return bits;
    }
}
