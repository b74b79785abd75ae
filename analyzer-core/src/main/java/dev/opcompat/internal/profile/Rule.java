package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one stage does with one operator.
 *
 * @param limits the first that holds refuses the call
 * @param bans a user's; each that holds blocks the program, whatever else becomes of the call
 * @param like an operator with the same arguments that this one first turns into: its functional form, or what it is
 *     an alias of. That operator's rule then applies too.
 * @param lowerings the first whose condition holds applies; never empty, and the last always holds
 * @param promotes the arguments that are first cast to the result's dtype
 * @param channelsLast when its result is channels-last, in a stage that follows layouts; null for never
 * @param decomposed whether the backend's table of decompositions lists it
 * @param legacy whether its converter is of an older kind, which coverage counts apart
 */
public record Rule(
        List<Limit> limits,
        List<Limit> bans,
        @Nullable Operator like,
        List<Lowering> lowerings,
        List<Failure> failures,
        List<String> promotes,
        @Nullable Condition channelsLast,
        boolean decomposed,
        boolean legacy) {

    /** Every call goes on as it is. */
    public static final Rule PASSES = refusing(List.of());

    static Rule refusing(List<Limit> limits) {
        return new Rule(limits, List.of(), null, List.of(Lowering.KEPT), List.of(), List.of(), null, false, false);
    }

    Rule withLimits(List<Limit> others, boolean isLegacy) {
        return new Rule(others, bans, like, lowerings, failures, promotes, channelsLast, decomposed, isLegacy);
    }

    Rule withLowering(Lowering only) {
        return new Rule(limits, bans, null, List.of(only), List.of(), promotes, channelsLast, false, legacy);
    }

    Rule banning(List<Limit> more) {
        List<Limit> all = Stream.concat(bans.stream(), more.stream()).toList();
        return new Rule(limits, all, like, lowerings, failures, promotes, channelsLast, decomposed, legacy);
    }
}
