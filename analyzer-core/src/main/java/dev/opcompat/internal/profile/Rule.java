package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.report.FindingKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a profile knows of one operator.
 *
 * @param converter null if the backend has none for it
 * @param like an operator with the same arguments that this one first turns into: its functional form, or what it is
 *     an alias of. That operator's rule then applies, as well as this one's failures.
 * @param lowerings the first whose condition holds applies; never empty, and the last always holds
 * @param failures every one whose condition holds applies
 */
public record Rule(
        Operator operator,
        Facts facts,
        @Nullable Converter converter,
        @Nullable Operator like,
        List<Lowering> lowerings,
        List<Failure> failures) {

    /**
     * What no user's profile changes.
     *
     * @param decomposed whether the backend's table of decompositions lists it
     * @param views the argument whose memory the result may share
     * @param mutates the arguments that it changes in place
     * @param random whether it draws random numbers
     * @param effect whether it returns nothing, like an assertion
     * @param absorbed whether, called on weights alone, it is taken as part of the layer that reads it
     * @param fusesAfter the names of the layers that it is merged into, if it alone reads their result
     * @param defaults of the arguments that conditions read
     */
    public record Facts(
            boolean decomposed,
            @Nullable String views,
            List<String> mutates,
            boolean random,
            boolean effect,
            boolean absorbed,
            List<String> fusesAfter,
            Map<String, @Nullable Object> defaults) {
        static final Facts NONE = new Facts(false, null, List.of(), false, false, false, List.of(), Map.of());

        /** For an operator that a user's profile takes out of the table of decompositions. */
        Facts undecomposed() {
            return new Facts(false, views, mutates, random, effect, absorbed, fusesAfter, defaults);
        }

        Facts withDefaults(Map<String, @Nullable Object> others) {
            return new Facts(decomposed, views, mutates, random, effect, absorbed, fusesAfter, others);
        }
    }

    public Rule {
        lowerings = List.copyOf(lowerings);
        failures = List.copyOf(failures);
    }

    /** An operator that reaches the backend as it is. */
    static Rule kept(Operator operator, Facts facts, @Nullable Converter converter) {
        return new Rule(operator, facts, converter, null, List.of(Lowering.KEPT), List.of());
    }

    /** An operator of which nobody knows what the backend lowers it to. */
    static Rule unrecorded(Operator operator, Facts facts, @Nullable Converter converter, String reason) {
        Lowering unknown = new Lowering(Lowering.KEPT.when(), false, List.of(), List.of(), 0, List.of(), List.of());
        List<Failure> failures = List.of(Failure.of(operator, FindingKind.UNRECORDED, reason));
        return new Rule(operator, facts, converter, null, List.of(unknown), failures);
    }

    /** Whether the call does more than compute its result, so that FX never removes it. */
    public boolean isImpure() {
        return facts.random() || facts.effect() || !facts.mutates().isEmpty();
    }
}
