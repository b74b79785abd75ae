package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Collects what the stages and their checks say of one program. */
final class Diagnostics {
    private final List<Diagnostic> all = new ArrayList<>();
    private final IdentityHashMap<Operation, Refusal> ofOffered = new IdentityHashMap<>();
    private final IdentityHashMap<SavedCall, Refusal> ofWholeCalls = new IdentityHashMap<>();
    private final IdentityHashMap<SavedCall, List<Refusal>> elsewhere = new IdentityHashMap<>();

    List<Diagnostic> all() {
        return Collections.unmodifiableList(all);
    }

    /** From a check, and so for all that the call is lowered to. */
    void addForCall(Refusal refusal, SavedCall origin) {
        all.add(new Diagnostic(refusal, origin));
        if (refusal.impact() != Severity.WARNING) {
            ofWholeCalls.putIfAbsent(origin, refusal);
        }
    }

    boolean refusesWhole(SavedCall origin) {
        return ofWholeCalls.containsKey(origin);
    }

    /** From a stage's rules. {@code isOffered} says that it is the converting stage. */
    void add(Refusal refusal, Operation operation, boolean isOffered) {
        all.add(new Diagnostic(refusal, operation.origin()));
        if (refusal.impact() != Severity.WARNING && isOffered) {
            ofOffered.putIfAbsent(operation, refusal);
        } else if (refusal.impact() != Severity.WARNING) {
            elsewhere
                    .computeIfAbsent(operation.origin(), unused -> new ArrayList<>())
                    .add(refusal);
        }
    }

    /** Drops what merely falls back, or fails only in a delegate, among the diagnostics from this position on. */
    void dropFallbacksFrom(int position) {
        all.subList(position, all.size())
                .removeIf(each -> each.refusal().impact() == Severity.FALLBACK
                        || each.refusal().kind() == FindingKind.DELEGATE_FAILS);
    }

    /** Why a call that the converting stage met is not taken: there, or as what it came from, or as what it becomes. */
    Optional<Refusal> refusalOf(Operation offered) {
        List<Operator> chain = offered.form().lineage().chain();
        Refusal found = ofOffered.getOrDefault(offered, ofWholeCalls.get(offered.origin()));
        for (Refusal other : elsewhere.getOrDefault(offered.origin(), List.of())) {
            int shared = Math.min(chain.size(), other.chain().size());
            boolean isRelated = other.chain().subList(0, shared).equals(chain.subList(0, shared));
            // What a delegate takes meets no later stage, so a later refusal is of another call of the same operator.
            boolean isEarlier = other.chain().size() < chain.size() || !other.stops();
            if (found == null && isRelated && (isEarlier || offered.standing() != Operation.Standing.DELEGATED)) {
                found = other;
            }
        }
        return Optional.ofNullable(found);
    }
}
