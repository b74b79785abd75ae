package dev.opcompat.site.internal.content;

import dev.opcompat.Operator;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** All backends in one line, the worst first: {@code blocked on a, b; falls back on c; runs on d}. */
public final class BackendSummary {
    private BackendSummary() {}

    /** The verdicts on a model. Empty if it has none. */
    public static Line ofModel(Snapshot model, Function<String, Line> naming) {
        return of(model, Snapshot.OnBackend::verdict, naming);
    }

    /** What becomes of the calls that this model makes of the operator, which a table of operators could only guess. */
    public static Line ofOperator(Snapshot model, Operator operator, Function<String, Line> naming) {
        return of(
                model,
                on -> on.findings().stream()
                        .filter(finding -> finding.operator().equals(operator))
                        .map(finding -> verdictOf(finding.severity()))
                        .max(Comparator.naturalOrder())
                        .orElse(Verdict.RUNS),
                naming);
    }

    private static Verdict verdictOf(Severity severity) {
        return switch (severity) {
            case INFO, WARNING -> Verdict.RUNS;
            case FALLBACK -> Verdict.FALLS_BACK;
            case UNCERTAIN -> Verdict.UNCERTAIN;
            case BLOCKED -> Verdict.BLOCKED;
        };
    }

    private static Line of(
            Snapshot model, Function<Snapshot.OnBackend, Verdict> judging, Function<String, Line> naming) {
        Map<VerdictLabel, List<Line>> byVerdict = new TreeMap<>();
        for (Snapshot.OnBackend on : model.backends()) {
            byVerdict
                    .computeIfAbsent(VerdictLabel.of(judging.apply(on), on.backend()), unused -> new ArrayList<>())
                    .add(naming.apply(on.backend()));
        }
        List<Line> parts = new ArrayList<>();
        byVerdict.forEach((verdict, names) -> parts.add(verdict.line()
                .text(" on ")
                .plus(
                        byVerdict.size() == 1 && names.size() > 2
                                ? Line.of("all " + names.size() + " backends")
                                : Line.join(names, ", "))));
        return Line.join(parts, "; ");
    }
}
