package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.Subjects;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

/**
 * A model's verdict on one backend.
 *
 * @param id the anchor of the verdict; empty if there are findings, whose heading then bears it
 * @param cause in a few words
 */
public record VerdictCard(String id, BackendLabel backend, Outcome outcome, Line cause) {
    private static final int MOST_NAMED = 2;

    static VerdictCard of(String program, Assessment on, Baselines baselines, Links links) {
        String anchor = links.verdictAnchor(on.backend());
        String work = VerdictContent.workOn(on);
        List<Operator> operators =
                deciding(on).stream().map(Finding::operator).distinct().toList();
        return new VerdictCard(
                on.findings().isEmpty() ? anchor : "",
                links.backend(on.backend()),
                baselines.outcome(program, on, "#" + anchor),
                on.verdict() == Verdict.RUNS
                        ? Line.of(on.scope().isEmpty() ? "Every operator is covered." : on.scope())
                        : Subjects.some(operators, MOST_NAMED)
                                .text(work.isEmpty() ? "" : "; " + work + " of the work stays on the backend"));
    }

    /** The findings that decide the verdict. */
    static List<Finding> deciding(Assessment assessment) {
        Severity severity = switch (assessment.verdict()) {
            case RUNS -> null;
            case FALLS_BACK -> Severity.FALLBACK;
            case UNCERTAIN -> Severity.UNCERTAIN;
            case BLOCKED -> Severity.BLOCKED;
        };
        return assessment.findings().stream()
                .filter(finding -> finding.severity() == severity)
                .toList();
    }
}
