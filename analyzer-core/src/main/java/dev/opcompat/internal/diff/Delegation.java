package dev.opcompat.internal.diff;

import dev.opcompat.Operator;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Snapshot.Entry;
import dev.opcompat.report.Snapshot.OnBackend;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Puts what a {@code .pte} delegates in the terms that a {@code .pt2} is gated in: each delegated part is an engine, and
 * each call of a kernel is a fallback. All of it follows from the calls by operator, which every snapshot has.
 */
public final class Delegation {
    /** What ExecuTorch calls the node that stands for a delegated part. */
    private static final Operator DELEGATE_CALL = new Operator("higher_order", "executorch_call_delegate", "");

    private Delegation() {}

    /** A snapshot does not say what file it was taken of, but only the outputs of a .pte have positions. */
    public static boolean isPte(Snapshot program) {
        return parts(program.operators()) > 0 || program.outputs().stream().anyMatch(value -> value.position() != null);
    }

    static int parts(Map<Operator, Integer> calls) {
        return calls.getOrDefault(DELEGATE_CALL, 0);
    }

    /** The file does not tell how many calls a delegated part replaced, so each counts as one in the coverage. */
    static OnBackend addedTo(OnBackend backend, Map<Operator, Integer> calls) {
        List<Entry> findings = new ArrayList<>(backend.findings());
        findings.removeIf(finding -> finding.kind() == FindingKind.NOT_DELEGATED);
        calls.forEach((operator, count) -> {
            if (!operator.equals(DELEGATE_CALL)) {
                findings.add(new Entry(FindingKind.NOT_DELEGATED, operator, Severity.FALLBACK, count, null));
            }
        });
        findings.sort(Comparator.comparing(Entry::id));
        int total = calls.values().stream().mapToInt(Integer::intValue).sum();
        Snapshot.Split split = new Snapshot.Split(parts(calls), parts(calls), total);
        return new OnBackend(backend.backend(), backend.revision(), backend.verdict(), findings, split);
    }

    /** Words for one of the findings that {@link #addedTo} makes. A .pte has no source lines to show. */
    public static Finding detailOf(Entry finding) {
        return new Finding(
                finding.kind(),
                finding.severity(),
                finding.operator(),
                List.of(finding.operator()),
                List.of(),
                "The .pte runs " + finding.operator() + " on one of the runtime's own kernels, outside any delegate.",
                List.of("Make sure that the export still passes its partitioner to to_edge_transform_and_lower."
                        + " If it does, inspect the .pt2 to see why the delegate leaves this call."),
                List.of());
    }
}
