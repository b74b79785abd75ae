package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.report.FindingKind;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * A backend that is a list of operators, behind another profile's decomposition: an operator on the list is taken as it
 * is, and any other passes if all that it is lowered to is on the list.
 */
final class ListedStages {
    private static final StageSettings DECOMPOSE = StageSettings.parse("{\"name\": \"decompose\"}");
    private static final StageSettings LIST = StageSettings.parse("{\"name\": \"list\", \"converts\": true}");
    private static final Rule LACKING =
            Rule.refusing(List.of(Limit.declared(Condition.ALWAYS, FindingKind.NO_CONVERTER, "")));

    /** Which operators a backend takes. */
    interface Listing {
        boolean takes(Operator operator);

        /** Those that the base may not have heard of. */
        Set<Operator> named();
    }

    /** What happens to a program before the list is looked at. */
    enum Decomposition {
        /** The base's, which also makes the program functional. */
        FULL,
        /** The base's, where the dispatcher runs in-place calls as they are. */
        COMPOSITE,
        NONE
    }

    private ListedStages() {}

    static Profile profile(
            Profile base, Traits traits, Listing listing, Decomposition decomposition, boolean fallsBack) {
        Stage recorded = base.stages().get(0);
        Stage decompose = new Stage(
                DECOMPOSE,
                fallsBack,
                operator -> decomposition == Decomposition.NONE || listing.takes(operator)
                        ? Rule.PASSES
                        : recorded.rule(operator));
        Stage list = new Stage(LIST, fallsBack, operator -> listing.takes(operator) ? Rule.PASSES : LACKING);
        Supplier<SortedSet<Operator>> known = () -> {
            SortedSet<Operator> all = new TreeSet<>(base.known().get());
            all.addAll(listing.named());
            return all;
        };
        boolean functionalizes = decomposition == Decomposition.FULL;
        return new Profile(
                base.id(), base.revision(), traits, List.of(decompose, list), functionalizes, known, Set.of(), null);
    }
}
