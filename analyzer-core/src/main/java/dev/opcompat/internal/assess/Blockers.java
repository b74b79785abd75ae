package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.List;

/** Makes the findings that block for a reason outside the calls' own rule. */
final class Blockers {
    private Blockers() {}

    /** The calls are all of one operator, which is itself the cause. */
    static Finding at(List<Site> calls, FindingKind kind, String reason, String advice) {
        Operator operator = calls.get(0).form().operator();
        return new Finding(
                kind,
                Severity.BLOCKED,
                operator,
                List.of(operator),
                List.of(List.of(operator)),
                reason,
                List.of(advice),
                Occurrences.of(calls));
    }
}
