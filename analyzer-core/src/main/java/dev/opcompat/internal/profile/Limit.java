package dev.opcompat.internal.profile;

import dev.opcompat.internal.condition.Condition;
import dev.opcompat.report.FindingKind;

/**
 * The calls of one operator that a stage refuses for one reason.
 *
 * @param reason a clause, or an error's text; empty if the kind says it all
 * @param detail a sentence about the refused call, with terms in braces; may be empty
 * @param advice what to do about it; empty to go by the kind
 */
public record Limit(Condition when, FindingKind kind, String reason, String detail, String advice, Basis basis) {
    /** The reason for refusing a dynamic size. */
    static final String STATIC_ONLY = "its converter takes static shapes only";

    /** What stands behind it. */
    public enum Basis {
        /** Every recorded call that meets the condition was refused. What else a lowering met is recorded with it. */
        RECORDED,
        /** Some of the recorded calls that meet the condition were taken, or none like them was recorded. */
        UNCERTAIN,
        /** A list says so, which no recording has seen. So a call of which too little is known is in doubt. */
        DECLARED
    }

    static Limit declared(Condition when, FindingKind kind, String reason) {
        return new Limit(when, kind, reason, "", "", Basis.DECLARED);
    }

    public Limit asUncertain() {
        return new Limit(when, kind, reason, detail, advice, Basis.UNCERTAIN);
    }

    public static Limit unrecorded(String reason) {
        return new Limit(Condition.ALWAYS, FindingKind.UNRECORDED, reason, "", "", Basis.UNCERTAIN);
    }
}
