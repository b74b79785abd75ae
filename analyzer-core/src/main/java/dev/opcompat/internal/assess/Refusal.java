package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.report.FindingKind;
import java.util.List;

/**
 * One reason why a backend does not take one call.
 *
 * @param chain from the saved operator to the one that fails; just the saved one if nothing lowers it
 * @param reason a clause, or an error's text; empty if the kind says it all
 * @param when the part of the profile's condition that the call meets; empty if there is none to tell
 * @param uncertain whether such calls went both ways when they were recorded, or were never recorded
 */
public record Refusal(FindingKind kind, List<Operator> chain, String reason, String when, boolean uncertain) {

    public Refusal {
        chain = List.copyOf(chain);
    }

    /** The operator that fails. */
    public Operator operator() {
        return chain.get(chain.size() - 1);
    }

    /** Whether a backend that can fall back does so. Other kinds stop every backend. */
    public boolean allowsFallback() {
        return kind == FindingKind.NO_CONVERTER
                || kind == FindingKind.CONDITION_NOT_MET
                || kind == FindingKind.DYNAMIC_SHAPE
                || kind == FindingKind.UNRECORDED;
    }
}
