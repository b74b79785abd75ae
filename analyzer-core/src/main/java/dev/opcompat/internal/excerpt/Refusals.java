package dev.opcompat.internal.excerpt;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells what becomes of each call that a backend is offered. */
final class Refusals {
    private final LoweredGraph lowered;
    private final IdentityHashMap<SavedCall, List<Refusal>> byOrigin = new IdentityHashMap<>();

    Refusals(LoweredGraph lowered) {
        this.lowered = lowered;
        for (Diagnostic each : lowered.diagnostics()) {
            if (each.refusal().impact() != Severity.WARNING) {
                byOrigin.computeIfAbsent(each.origin(), unused -> new ArrayList<>())
                        .add(each.refusal());
            }
        }
    }

    /** Whether the backend takes all that a saved call is lowered to. */
    boolean takesWhole(SavedCall call) {
        return !byOrigin.containsKey(call);
    }

    /** Null if the backend takes the call. One that falls back to a runtime that then refuses it is blocked. */
    @Nullable
    Severity severityOf(Operation call) {
        Optional<Refusal> first = lowered.refusals().apply(call);
        if (first.isEmpty()) {
            return null;
        }
        boolean blocks = byOrigin.getOrDefault(call.origin(), List.of()).stream()
                .anyMatch(it -> severityOf(it) == Severity.BLOCKED && concerns(it, call));
        return blocks ? Severity.BLOCKED : severityOf(first.get());
    }

    private static Severity severityOf(Refusal refusal) {
        return refusal.uncertain() ? Severity.UNCERTAIN : refusal.impact();
    }

    /**
     * Those of a saved call's steps that some refusals are about, in order, each with its refusal. The graph keeps only the
     * first refusal of a step, so a later one is told by the operators that lead to it.
     */
    Map<Operation, Refusal> blamed(List<Operation> steps, List<Refusal> refusals) {
        Map<Operation, Refusal> first = new LinkedHashMap<>();
        Map<Operation, Refusal> later = new LinkedHashMap<>();
        for (Operation step : steps) {
            lowered.refusals().apply(step).ifPresent(its -> {
                if (refusals.contains(its)) {
                    first.put(step, its);
                }
                refusals.stream()
                        .filter(each -> concerns(each, step))
                        .findFirst()
                        .ifPresent(each -> later.put(step, each));
            });
        }
        return first.isEmpty() ? later : first;
    }

    /** Whether it is of the call, of what the call came from, or of what it becomes. */
    private static boolean concerns(Refusal refusal, Operation call) {
        List<Operator> chain = call.form().lineage().chain();
        int shared = Math.min(chain.size(), refusal.chain().size());
        return chain.subList(0, shared).equals(refusal.chain().subList(0, shared));
    }

    /** The operator that is refused, if the step is lowered further first; otherwise empty. */
    static String laterOperator(Operation step, Refusal refusal) {
        List<Operator> chain = refusal.chain();
        return chain.size() > step.form().lineage().chain().size()
                ? chain.get(chain.size() - 1).toString()
                : "";
    }
}
