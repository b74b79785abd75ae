package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What one profile makes of one program.
 *
 * @param offered the graph that the profile's converting stage met, which is the one that a backend partitions
 * @param leaders by identity, for its calls that were taken together: one call that stands for them all
 * @param refusals for each call of that graph or of a body in it that was refused, there or before: why
 * @param last the graph after the last stage
 * @param diagnostics stage by stage
 */
public record LoweredGraph(
        OperationGraph offered,
        Map<Operation, Operation> leaders,
        Function<Operation, Optional<Refusal>> refusals,
        OperationGraph last,
        List<Diagnostic> diagnostics) {

    /** A doubt decides it only if, come true, it would be worse than what is sure. */
    public static Verdict verdictOf(List<Diagnostic> diagnostics) {
        Set<Severity> sure = EnumSet.noneOf(Severity.class);
        Set<Severity> doubtful = EnumSet.noneOf(Severity.class);
        for (Diagnostic diagnostic : diagnostics) {
            Refusal refusal = diagnostic.refusal();
            (refusal.uncertain() && refusal.impact() != Severity.WARNING ? doubtful : sure).add(refusal.impact());
        }
        if (sure.contains(Severity.BLOCKED)) {
            return Verdict.BLOCKED;
        } else if (!sure.containsAll(doubtful)) {
            return Verdict.UNCERTAIN;
        }
        return sure.contains(Severity.FALLBACK) ? Verdict.FALLS_BACK : Verdict.RUNS;
    }

    /** The kernels that the program would call on a device, in order of first use. In doubt, a kernel is listed. */
    public Set<Operator> kernels() {
        Set<Operator> kernels = new LinkedHashSet<>();
        last.forEachOperation(operation -> {
            if (operation.form().dialect() == Dialect.KERNELS) {
                kernels.add(operation.operator());
            }
        });
        return kernels;
    }
}
