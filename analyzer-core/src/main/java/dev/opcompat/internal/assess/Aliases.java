package dev.opcompat.internal.assess;

import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.profile.Rule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Which values of a graph share memory, and what its in-place calls write through. */
final class Aliases {
    /** These may give back their first argument or a view of it, though their schemas do not say so. */
    private static final Set<String> UNDECLARED_VIEWS = Set.of(
            ("_unsafe_view alpha_dropout atleast_1d atleast_2d atleast_3d dropout feature_alpha_dropout feature_dropout"
                            + " type_as unsafe_chunk unsafe_split")
                    .split(" "));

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
            if (facts.views() != null) {
                share(site, site.valuesOf(facts.views()), false);
            } else if (mayGiveBackItsInput(site)) {
                share(site, site.inputs()[0], false);
            } else if (!facts.mutates().isEmpty()) {
                share(site, site.valuesOf(facts.mutates().get(0)), true);
            }
            for (int changed : changedBy(site, facts)) {
                markWritten(changed, index);
            }
        }
    }

    private static boolean mayGiveBackItsInput(Site site) {
        return UNDECLARED_VIEWS.contains(site.form().operator().name()) && site.inputs().length > 0;
    }

    /** A custom operator that returns nothing is there to write into an argument. */
    static List<Integer> changedBy(Site site, Rule.Facts facts) {
        return valuesOf(
                site,
                site.results().length == 0 && site.form().isCustom()
                        ? site.form().names()
                        : facts.mutates());
    }

    /** Any custom operator may. */
    static List<Integer> maybeChangedBy(Site site, Rule.Facts facts) {
        return valuesOf(site, site.form().isCustom() ? site.form().names() : facts.mutates());
    }

    private static List<Integer> valuesOf(Site site, List<String> arguments) {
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
