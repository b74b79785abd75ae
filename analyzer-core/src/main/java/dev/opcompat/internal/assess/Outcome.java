package dev.opcompat.internal.assess;

import dev.opcompat.internal.assess.CallForm.Setting;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Rule;
import dev.opcompat.report.FindingKind;
import java.util.BitSet;
import java.util.List;

/**
 * What a backend does with the calls of one form in one setting.
 *
 * @param rule the saved operator's own
 * @param deciding the rule that the lowering belongs to: the same, or that of the operator it is like
 * @param remains whether anything is left of the call after dropping and folding
 * @param liveSteps the lowering's steps that are neither folded nor dead; empty if the call is kept
 * @param readArguments a bit for each argument that what remains still needs
 * @param constantResults a bit for each result that the backend knows ahead of time
 */
public record Outcome(
        Setting setting,
        Rule rule,
        Rule deciding,
        Lowering lowering,
        boolean remains,
        BitSet liveSteps,
        long readArguments,
        long constantResults,
        List<Refusal> refusals) {

    /** Merged into another call, it meets no conditions of its own. What stops it earlier still does. */
    Outcome fused() {
        List<Refusal> left = refusals.stream()
                .filter(each -> each.kind() != FindingKind.CONDITION_NOT_MET)
                .toList();
        return new Outcome(setting, rule, deciding, lowering, remains, liveSteps, readArguments, constantResults, left);
    }
}
