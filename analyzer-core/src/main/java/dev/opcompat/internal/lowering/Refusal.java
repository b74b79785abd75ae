package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.List;

/**
 * One reason why a stage does not take a call, or warns of it.
 *
 * @param impact what it means for the program if it is so: a warning, a fallback or a block
 * @param uncertain whether it may not be so
 * @param chain from the saved operator to the one that is refused; empty if no operator is to blame
 * @param reason one or two sentences
 * @param advice what to do about it; empty to go by the kind
 * @param onlyIfDynamic whether static sizes would avoid it
 * @param when the part of the limit's condition that holds, as a formula; empty if there is none
 * @param facts a sentence on the values that made it hold, unless the reason has them; may be empty
 */
public record Refusal(
        String stage,
        FindingKind kind,
        Severity impact,
        boolean uncertain,
        List<Operator> chain,
        String reason,
        String advice,
        boolean onlyIfDynamic,
        String when,
        String facts) {

    /** Whether it is sure to keep the call off the backend. */
    public boolean isSure() {
        return !uncertain && impact != Severity.WARNING;
    }

    /** Whether nothing can be said of the call at later stages. A forbidden call, or one with a frozen size, goes on. */
    boolean stops() {
        boolean goesOn = kind == FindingKind.FORBIDDEN || kind == FindingKind.FROZEN_SIZE;
        return isSure() && impact == Severity.BLOCKED && !goesOn;
    }
}
