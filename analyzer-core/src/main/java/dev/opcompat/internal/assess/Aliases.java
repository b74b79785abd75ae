package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.profile.Rule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which values of a graph share memory, and what its in-place calls write through. */
final class Aliases {
    private final Dataflow flow;

    /** For each value, the one whose memory it shares; -1 if it has its own. */
    private final int[] viewOf;

    /** For each value, the one at the end of that chain. */
    private final int[] owner;

    private final BitSet inPlaceResults = new BitSet();
    private final BitSet writtenThrough = new BitSet();
    private final BitSet changedOwners = new BitSet();

    /** The rules are those of the graph's forms, by index. */
    Aliases(Dataflow flow, List<Rule> rules) {
        this.flow = flow;
        this.viewOf = new int[flow.valueCount()];
        this.owner = new int[flow.valueCount()];
        for (int value = 0; value < owner.length; value++) {
            viewOf[value] = -1;
            owner[value] = value;
        }
        for (int index = 0; index < flow.sites().size(); index++) {
            Site site = flow.sites().get(index);
            Rule.Facts facts = rules.get(site.form().index()).facts();
            String viewed =
                    passesInputOn(site.form().operator()) && facts.mutates().isEmpty() ? "input" : facts.views();
            if (viewed != null) {
                share(site, site.valuesOf(viewed), false);
            } else if (!facts.mutates().isEmpty()) {
                share(site, site.valuesOf(facts.mutates().get(0)), true);
            }
            for (int changed : changedBy(site, facts)) {
                markWritten(changed, index);
            }
        }
    }

    /** Outside training a dropout gives back its input, though its schema does not say so. */
    private static boolean passesInputOn(Operator operator) {
        return operator.name().endsWith("dropout") && !operator.name().startsWith("native_");
    }

    /** The file has no schema of a custom operator. One that returns nothing is there to write into an argument. */
    static List<Integer> changedBy(Site site, Rule.Facts facts) {
        Operator operator = site.form().operator();
        boolean mayChangeAny = site.results().length == 0
                && !facts.effect()
                && !operator.isHigherOrder()
                && !operator.namespace().equals("aten");
        List<String> arguments = mayChangeAny ? site.form().names() : facts.mutates();
        if (arguments.isEmpty()) {
            return List.of();
        }
        List<Integer> changed = new ArrayList<>();
        for (String argument : arguments) {
            for (int value : site.valuesOf(argument)) {
                changed.add(value);
            }
        }
        return changed;
    }

    private void share(Site site, int[] shared, boolean inPlace) {
        for (int result : site.results()) {
            if (result >= 0 && shared.length == 1) {
                // Earlier in-place results are skipped, so that chains stay as short as the nesting of views.
                viewOf[result] = inPlace && inPlaceResults.get(shared[0]) ? viewOf[shared[0]] : shared[0];
                owner[result] = owner[shared[0]];
                inPlaceResults.set(result, inPlace);
            }
        }
    }

    /** A write through views has to be copied back, view by view, as far as the last tensor that is read later. */
    private void markWritten(int changed, int siteIndex) {
        changedOwners.set(owner[changed]);
        int lastRead = changed;
        for (int value = changed; value >= 0; value = viewOf[value]) {
            lastRead = flow.outlives(value, siteIndex) ? value : lastRead;
        }
        for (int value = changed; value != lastRead; value = viewOf[value]) {
            writtenThrough.set(value, !inPlaceResults.get(value));
        }
    }

    int viewOf(int value) {
        return viewOf[value];
    }

    /** The value that this one's memory belongs to, which may be itself. */
    int owner(int value) {
        return owner[value];
    }

    /** Whether some call writes into the value's memory. */
    boolean isChanged(int value) {
        return changedOwners.get(owner[value]);
    }

    /** Whether a result of the call is a view through which a tensor that is read later gets changed. */
    boolean isWrittenThrough(Site site) {
        for (int result : site.results()) {
            if (result >= 0 && writtenThrough.get(result)) {
                return true;
            }
        }
        return false;
    }
}
