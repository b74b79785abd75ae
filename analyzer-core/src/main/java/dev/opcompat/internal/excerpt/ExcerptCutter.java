package dev.opcompat.internal.excerpt;

import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.internal.lowering.Refusal;
import dev.opcompat.report.Excerpt;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Cuts excerpts out of the graph that a backend is offered. They are plain text and numbers, and keep no graph alive. */
public final class ExcerptCutter {
    /** What one saved call is lowered to, and the graph or the body that it stands in. */
    private record Steps(OperationGraph graph, List<Operation> calls) {}

    private final Refusals refusals;
    private final IdentityHashMap<SavedCall, Steps> steps = new IdentityHashMap<>();
    private final IdentityHashMap<OperationGraph, Wiring> wirings = new IdentityHashMap<>();

    /** Only these calls can be asked for. */
    public ExcerptCutter(LoweredGraph lowered, Set<SavedCall> wanted) {
        this.refusals = new Refusals(lowered);
        findSteps(lowered.offered(), wanted);
    }

    private void findSteps(OperationGraph graph, Set<SavedCall> wanted) {
        for (Operation operation : graph.operations()) {
            if (wanted.contains(operation.origin())) {
                Steps found = steps.computeIfAbsent(operation.origin(), unused -> new Steps(graph, new ArrayList<>()));
                if (found.graph().equals(graph)) {
                    found.calls().add(operation);
                }
            }
            operation.bodies().forEach(body -> findSteps(body, wanted));
        }
    }

    /**
     * The calls around one that a finding names.
     *
     * @param reasons the finding's refusals
     * @return empty if they are not about a call in the graph, as for a refused input, or if the file tells nothing of
     *     the call's arguments
     */
    public Optional<Excerpt> around(SavedCall call, List<Refusal> reasons, Severity severity) {
        Steps found = steps.get(call);
        if (found == null) {
            return Optional.empty();
        }
        Map<Operation, Refusal> blamed = refusals.blamed(found.calls(), reasons);
        Wiring wiring = wirings.computeIfAbsent(found.graph(), Wiring::new);
        ExcerptDraft draft = new ExcerptDraft(wiring, refusals, found.calls());
        return blamed.isEmpty() || !draft.hasEdges() ? Optional.empty() : Optional.of(draft.finish(blamed, severity));
    }
}
