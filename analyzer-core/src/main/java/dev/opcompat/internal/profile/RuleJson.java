package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import java.util.ArrayList;
import java.util.List;

/**
 * An operator's line in a stage's file. See {@link Rule}.
 *
 * @param samples how many recorded calls stand behind it
 * @param unrecorded that it may be lowered, and no sample reached it
 * @param unlisted for a variant: that it has no line, though the default has one
 */
record RuleJson(
        List<LimitJson> refuses,
        String like,
        List<Lowering> lowerings,
        List<LimitJson> failures,
        List<String> promotes,
        String channelsLast,
        boolean decomposed,
        int samples,
        boolean unrecorded,
        boolean unlisted) {

    Rule rule() {
        List<Limit> limits = new ArrayList<>();
        if (unrecorded) {
            limits.add(Limit.unrecorded("the backend lowers it, but no call of it was recorded"));
        }
        refuses.forEach(each -> limits.add(each.limit()));
        return new Rule(
                limits,
                List.of(),
                like.isEmpty() ? null : Operator.parse(like),
                lowerings.isEmpty() ? List.of(Lowering.KEPT) : lowerings,
                failures.stream().map(LimitJson::failure).toList(),
                promotes,
                channelsLast.isEmpty() ? null : Condition.recorded(channelsLast),
                decomposed,
                false);
    }
}
